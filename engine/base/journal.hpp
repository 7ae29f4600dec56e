// All that has been done to something whose future depends on nothing else. Doing it again to a
// fresh one gives that very state, rigid bodies and all, which no copy could.
#pragma once

#include <malecon/engine/error.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

namespace malecon {

template <class Subject>
class Journal {
public:
    explicit Journal(bool is_kept) : is_kept_(is_kept) {}

    /// Does it, and notes it unless it throws. It is copied only if the history is kept.
    template <class Deed>
    void perform(Subject& subject, const Deed& deed) {
        deed(subject);
        if (is_kept_) deeds_.push_back(std::make_shared<const std::function<void(Subject&)>>(deed));
    }

    bool is_kept() const { return is_kept_; }
    /// Throws InputError unless it is.
    const Journal& kept() const {
        if (!is_kept_)
            throw InputError(
                "keeps_history is off, so the past is not known. Set it in the options.");
        return *this;
    }

    /// Whether `later` has gone on from this.
    bool leads_to(const Journal& later) const {
        return !deeds_.empty() && deeds_.size() <= later.deeds_.size() &&
               deeds_.back() == later.deeds_[deeds_.size() - 1];
    }
    /// Does the rest of one that has gone on from this, or all of any if this is empty.
    void go_on_to(const Journal& later, Subject& subject) {
        while (deeds_.size() < later.deeds_.size()) {
            (*later.deeds_[deeds_.size()])(subject);
            deeds_.push_back(later.deeds_[deeds_.size()]);
        }
    }

private:
    bool is_kept_;
    std::vector<std::shared_ptr<const std::function<void(Subject&)>>> deeds_;
};

}  // namespace malecon
