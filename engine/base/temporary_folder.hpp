#pragma once

#include <malecon/os/os.hpp>

#include "refusal.hpp"

namespace malecon {

/// It goes, with all that is in it, when this does. Throws InputError.
class TemporaryFolder {
public:
    TemporaryFolder() {
        const std::filesystem::path stem = std::filesystem::temp_directory_path() / "malecon-";
        const std::optional<std::filesystem::path> made = os::make_folder(stem);
        if (!made)
            refuse_file(stem, "cannot be made: " + std::generic_category().message(errno),
                        "Set TMPDIR to another folder");
        path_ = *made;
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code unheeded;
        std::filesystem::remove_all(path_, unheeded);
    }

    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

}  // namespace malecon
