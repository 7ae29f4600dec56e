// A document with all its past, so that any change to it can be undone.
#pragma once

#include "forms.hpp"

namespace malecon {

class Draft {
public:
    explicit Draft(Value first);

    /// Makes all changes since the last call one step. Returns whether there were any.
    bool commit();
    /// Drops those changes.
    void revert();
    bool can_undo() const { return now_ > 0; }
    bool can_redo() const { return now_ + 1 < steps_.size(); }
    void undo();
    void redo();

    /// As TOML, at the last step.
    const std::string& text() const { return text_; }

    Value document;

private:
    void go_to(std::size_t step);

    Value committed_;
    std::string text_;
    std::vector<std::string> steps_;  // each a text, compressed
    std::size_t now_ = 0;
};

}  // namespace malecon
