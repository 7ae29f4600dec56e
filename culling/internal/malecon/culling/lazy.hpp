#pragma once

#include <mutex>

namespace malecon {

/// A value that the first thread to ask for it works out, while any others wait.
template <class Value>
class Lazy {
public:
    template <class Make>
    const Value& get(Make make) const {
        std::call_once(once_, [&] { value_ = make(); });
        return value_;
    }

private:
    mutable std::once_flag once_;
    mutable Value value_{};
};

}  // namespace malecon
