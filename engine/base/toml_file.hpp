// TOML files that people write by hand. Any mistake throws InputError, with its file and line.
#pragma once

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <map>

namespace malecon {

/// Reads the keys of one table. Each reader returns nothing if its key is absent.
class Keys {
public:
    /// Values by the words that stand for them, such as "$speed".
    using StandIns = std::map<std::string, const toml::node*, std::less<>>;

    /// `path`, `table` and `stand_ins` must outlive it.
    Keys(const std::filesystem::path& path, const toml::table& table, std::string prefix = {},
         const StandIns* stand_ins = nullptr)
        : path_(&path), table_(&table), prefix_(std::move(prefix)), stand_ins_(stand_ins) {}

    /// Refuses any other key, and suggests one of these that is like it.
    const Keys& allow_only(std::initializer_list<std::string_view> known) const;
    /// Refuses a file whose `format`, which is by default 1, is above the `newest` that is known.
    void check_format(int newest) const;
    bool has(std::string_view key) const { return table_->contains(key); }
    bool has_table(std::string_view key) const { return at(key).is_table(); }
    std::vector<std::string> names() const;
    /// On which the table begins.
    std::uint32_t line() const { return table_->source().begin.line; }

    std::optional<bool> flag(std::string_view key) const;
    std::optional<std::string> text(std::string_view key) const;
    /// A text; or a number, true or false, as it would be typed.
    std::optional<std::string> word(std::string_view key) const;
    /// A list of texts, or one alone. Empty if it is absent.
    std::vector<std::string> texts(std::string_view key) const;
    std::optional<Keys> table(std::string_view key) const;
    std::optional<std::vector<float>> numbers(std::string_view key, float least, float most) const;
    /// A list of lists of numbers. Empty if it is absent.
    std::vector<std::vector<float>> rows(std::string_view key, float least, float most) const;
    /// Empty if it is absent.
    std::vector<Keys> tables(std::string_view key) const;

    template <class Number>
    std::optional<Number> number(std::string_view key, Number least, Number most) const {
        if (!has(key)) return std::nullopt;
        using Wide = std::conditional_t<std::is_integral_v<Number>, std::int64_t, double>;
        const toml::node& node = *at(key).node();
        const std::optional<Wide> value = node.is_number() ? node.value<Wide>() : std::nullopt;
        if (!value || !(*value >= static_cast<Wide>(least) && *value <= static_cast<Wide>(most)))
            expect(key, fmt::format("a {}number from {} to {}",
                                    std::is_integral_v<Number> ? "whole " : "", least, most));
        return static_cast<Number>(*value);
    }

    /// One of `entries`, by its name; null if the key is absent.
    template <class Entry, std::size_t Count>
    const Entry* entry(std::string_view key, const std::array<Entry, Count>& entries) const {
        return has(key) ? &named(key, at(key).value_or(std::string_view()), entries) : nullptr;
    }

    template <class Entry, std::size_t Count>
    auto choice(std::string_view key, const std::array<Entry, Count>& entries) const {
        const Entry* found = entry(key, entries);
        return found != nullptr ? std::optional<decltype(Entry::value)>(found->value)
                                : std::nullopt;
    }

    /// A list of them, or one alone.
    template <class Entry, std::size_t Count>
    auto choices(std::string_view key, const std::array<Entry, Count>& entries) const {
        std::vector<decltype(Entry::value)> values;
        for (const std::string& word : texts(key))
            values.push_back(named(key, word, entries).value);
        return has(key) ? std::optional(std::move(values)) : std::nullopt;
    }

    /// The value that a reader gave for `key`, which must be there.
    template <class Value>
    Value need(std::string_view key, std::optional<Value> value) const {
        if (!value) refuse(fmt::format("{} is missing from this table", key));
        return std::move(*value);
    }

    /// Both name the line on which the table begins.
    std::string remark(std::string_view words) const;
    [[noreturn]] void refuse(std::string_view cause) const;
    /// At the line of `key`, which is there.
    [[noreturn]] void expect(std::string_view key, std::string_view expected) const;

private:
    const toml::node& meant_by(const toml::node& node) const;
    toml::node_view<const toml::node> at(std::string_view key) const {
        return toml::node_view<const toml::node>(has(key) ? &meant_by(*table_->get(key)) : nullptr);
    }

    template <class Entry, std::size_t Count>
    const Entry& named(std::string_view key, std::string_view word,
                       const std::array<Entry, Count>& entries) const {
        const auto found = std::ranges::find(entries, word, &Entry::name);
        if (found != entries.end()) return *found;
        std::array<std::string_view, Count> words;
        std::ranges::transform(entries, words.begin(), &Entry::name);
        expect(key, fmt::format("\"{}\"", fmt::join(words, "\" or \"")));
    }

    const std::filesystem::path* path_;
    const toml::table* table_;
    std::string prefix_;  // the keys that lead to it, each with its dot
    const StandIns* stand_ins_;
};

/// As the file has them: toml++ keeps them in the order of the alphabet.
std::vector<std::pair<std::string, const toml::node*>> entries_in_order(const toml::table& table);
/// Empty unless it is a text, a number, true or false.
std::string word_of(const toml::node& value);

/// Past so many megabytes, it refuses.
std::string read_toml_text(const std::filesystem::path& path, std::uintmax_t megabytes = 1);
toml::table parse_toml(std::string_view text, const std::filesystem::path& path);

}  // namespace malecon
