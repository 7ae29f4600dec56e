// The editor's questions: which file, and what is to become of unsaved work.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

namespace malecon {

/// One at a time. An answer's action may ask the next.
class Dialogs {
public:
    struct Answer {
        std::string label;
        std::function<void()> action;
    };
    using Taker = std::function<void(const std::filesystem::path&)>;

    /// Enter gives the first answer, and Escape the last.
    void ask(std::string question, std::vector<Answer> answers);
    /// It begins at the `offered` one.
    void ask_for_file(std::string question, const std::filesystem::path& offered, Taker take);
    bool is_open() const { return !question_.empty(); }

    /// Returns what is to be done, once the user has answered.
    std::function<void()> show();

private:
    std::function<void()> show_files();
    void enter(const std::filesystem::path& folder);

    std::string question_;
    std::vector<Answer> answers_;
    Taker take_;  // if it asks for a file
    std::filesystem::path folder_;
    std::vector<std::string> entries_;  // of that; a folder's name ends in a slash
    std::string name_;
};

}  // namespace malecon
