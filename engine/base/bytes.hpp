// Values to bytes and back. A Writer and a Reader are called alike, so that one function can
// describe a record for both.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace malecon {

static_assert(std::endian::native == std::endian::little);

/// The bytes make no sense. The message says how.
class BadBytes : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class Value>
concept Scalar = std::is_arithmetic_v<Value> || std::is_enum_v<Value>;

class Writer {
public:
    template <Scalar Value>
    void operator()(Value value) {
        bytes.append(std::bit_cast<std::array<char, sizeof value>>(value).data(), sizeof value);
    }
    void operator()(const std::string& text) {
        count(text.size());
        bytes += text;
    }
    /// Of the items that follow.
    std::size_t count(std::size_t items) {
        (*this)(static_cast<std::uint32_t>(items));
        return items;
    }

    std::string bytes;
};

/// Throws BadBytes rather than read past the end, or give a number that is not finite.
class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    template <Scalar Value>
    void operator()(Value& value) {
        if constexpr (std::is_same_v<Value, bool>)
            value = next<std::uint8_t>() != 0;
        else
            take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
        if constexpr (std::is_floating_point_v<Value>)
            if (!std::isfinite(value)) throw BadBytes("a number is not finite");
    }
    void operator()(std::string& text) { text = take(count()); }
    std::size_t count(std::size_t /*before*/ = 0) {
        const auto items = next<std::uint32_t>();
        if (items > rest_.size()) throw BadBytes("a list is longer than its room");
        return items;
    }

    template <Scalar Value>
    Value next() {
        Value value{};
        (*this)(value);
        return value;
    }
    std::string_view take(std::size_t size) {
        if (size > rest_.size()) throw BadBytes("a record ends early");
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }
    std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
};

/// The base of a class that lists each record's fields once, in a `transfer`, for a Writer or a
/// Reader.
template <class Records, class Stream>
class RecordsOf {
public:
    template <class... Fields>
    void operator()(Fields&... fields) {
        (static_cast<Records*>(this)->transfer(fields), ...);
    }

    template <class Item>
    void transfer(std::vector<Item>& items) {
        items.resize(stream_.count(items.size()));
        for (Item& item : items) (*this)(item);
    }
    template <class Item>
    void transfer(std::optional<Item>& item) {
        bool is_there = item.has_value();
        transfer(is_there);
        if (is_there) (*this)(item ? *item : item.emplace());
    }
    void transfer(glm::vec2& point) { (*this)(point.x, point.y); }
    void transfer(glm::vec3& point) { (*this)(point.x, point.y, point.z); }
    void transfer(std::string& text) { stream_(text); }
    void transfer(Scalar auto& value) { stream_(value); }

private:
    friend Records;
    explicit RecordsOf(Stream& stream) : stream_(stream) {}

    Stream& stream_;
};

/// One Zstandard frame.
std::string compressed(std::string_view bytes);
/// Throws BadBytes.
std::string decompressed(std::string_view frame);
std::uint64_t checksum_of(std::string_view bytes);

}  // namespace malecon
