#pragma once

#include <filesystem>
#include <string>

namespace malecon {

/// A folder that lasts as long as one test.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    std::string path(std::string_view name) const { return (folder_ / name).string(); }
    /// Returns the file's path.
    std::string write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path folder_;
};

std::string read_file(const std::filesystem::path& path);

inline bool mentions(std::string_view text, std::string_view words) {
    return text.find(words) != std::string_view::npos;
}

/// The message of what `action` throws; empty if it throws nothing.
template <class Error, class Action>
std::string refusal_of(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

}  // namespace malecon
