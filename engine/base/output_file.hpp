#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

namespace malecon {

/// A file that a user asked for. Any failure throws InputError, which names it.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);

    void write(std::string_view bytes);
    /// Makes sure that all has been written.
    void flush();

private:
    void check() const;

    std::filesystem::path path_;
    std::ofstream stream_;
};

/// Replaces any file at `path` in one step, so that it is never left half written. Throws
/// InputError.
void replace_file(const std::filesystem::path& path, std::string_view bytes);
/// Throws now the InputError that replacing would, where that can be foreseen.
void check_is_writable(const std::filesystem::path& path);

}  // namespace malecon
