#include "draft.hpp"

#include "base/bytes.hpp"
#include "toml_text.hpp"

namespace malecon {

Draft::Draft(Value first)
    : document(std::move(first)),
      committed_(document),
      text_(write_toml(document, "").text),
      steps_{compressed(text_)} {}

bool Draft::commit() {
    committed_ = document;
    std::string text = write_toml(document, "").text;
    if (text == text_) return false;
    text_ = std::move(text);
    steps_.resize(++now_);
    steps_.push_back(compressed(text_));
    return true;
}

void Draft::revert() { document = committed_; }

void Draft::undo() {
    commit();
    if (can_undo()) go_to(now_ - 1);
}

void Draft::redo() {
    commit();
    if (can_redo()) go_to(now_ + 1);
}

void Draft::go_to(std::size_t step) {
    now_ = step;
    text_ = decompressed(steps_[step]);
    document = committed_ = read_toml(text_, {});
}

}  // namespace malecon
