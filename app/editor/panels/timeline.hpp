// When a scenario's cues and actions fire for a simulated driver, and a preview to scrub through.
#pragma once

#include <thread>

#include "edit/preview.hpp"
#include "editor/workbench.hpp"

namespace malecon {

class TimelinePanel {
public:
    /// In the window that has been begun. While it is shown, it keeps its preview up to date.
    void show(Workbench& bench);
    /// For a frame in which it is not shown.
    void rest();
    /// Whether it will change with no input.
    bool is_busy() const { return next_.valid() || is_playing_; }

    /// Null unless the preview is being shown.
    const Preview::Moment* moment() const {
        return preview_ && time_ ? &preview_->at(*time_) : nullptr;
    }
    bool is_from_the_seat() const { return is_from_the_seat_ && moment() != nullptr; }

private:
    void keep_up(const Workbench& bench);
    void show_row(Workbench& bench, const std::string& label, const Things& events) const;

    std::optional<Preview> preview_;
    std::optional<std::uint64_t> revision_;  // of the workbench, when the last was begun
    std::map<std::string, float> times_;     // by the paths of the tables whose triggers fired
    std::optional<float> time_;
    bool is_playing_ = false;
    bool is_from_the_seat_ = false;
    std::future<Preview> next_;
    std::jthread worker_;  // last, since it is stopped and waited for
};

}  // namespace malecon
