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

}  // namespace malecon
