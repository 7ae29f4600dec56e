// Checks of what another program gives, whose messages name the field and its value.
#pragma once

#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include <optional>

namespace malecon {

/// Keeps the first fault that it is told of.
class Limits {
public:
    template <class Number>
    Limits& within(std::string_view field, Number value, std::type_identity_t<Number> least,
                   std::type_identity_t<Number> most, std::string_view unit = {}) {
        if (!fault_ && !(value >= least && value <= most))
            fault_ = fmt::format("{} is {}, which is out of range: it should be from {} to {}{}{}",
                                 field, value, least, most, unit.empty() ? "" : " ", unit);
        return *this;
    }

    /// Of an enumeration.
    template <class Choice>
    Limits& up_to(std::string_view field, Choice value, Choice last) {
        return within(field, static_cast<int>(value), 0, static_cast<int>(last));
    }

    const std::optional<std::string>& fault() const { return fault_; }
    /// Throws InputError if there has been one. The fields are those of `owner`.
    void enforce(std::string_view owner = {}) const {
        if (fault_)
            throw InputError(fmt::format("{}{}{}.", owner, owner.empty() ? "" : ": ", *fault_));
    }

private:
    std::optional<std::string> fault_;
};

}  // namespace malecon
