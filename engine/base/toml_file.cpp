#include "toml_file.hpp"

#include <malecon/engine/error.hpp>

#include <fstream>
#include <numeric>
#include <sstream>

namespace malecon {
namespace {

std::string remark_at(const std::filesystem::path& path, const toml::source_region& where,
                      std::string_view words) {
    return fmt::format("{}, line {}: {}.", path.string(), where.begin.line, words);
}

[[noreturn]] void refuse_at(const std::filesystem::path& path, const toml::source_region& where,
                            std::string_view cause) {
    throw InputError(remark_at(path, where, cause));
}

/// Levenshtein's distance.
std::size_t edits_between(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const unsigned char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (std::tolower(letter) == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

/// Just past the string or the comment that begins at `start`.
std::size_t end_of_quoted(std::string_view text, std::size_t start) {
    const char mark = text[start];
    if (mark == '#') return std::min(text.find('\n', start), text.size());
    const bool is_long = text.substr(start, 3) == std::string(3, mark);
    const std::string closing(is_long ? 3 : 1, mark);
    std::size_t at = start + closing.size();
    while (at < text.size() && !text.substr(at).starts_with(closing))
        at += mark == '"' && text[at] == '\\' ? 2 : 1;
    // A long string may end in quotes of its own.
    return std::min(is_long ? text.find_first_not_of(mark, at) : at + 1, text.size());
}

/// toml++ limits how deeply values nest, but not dotted keys, by which it would run out of stack.
void check_key_lengths(std::string_view text, const std::filesystem::path& path) {
    constexpr int most_parts = 16;
    int parts = 1;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        if (std::string_view("=,\n").find(letter) != std::string_view::npos) parts = 1;
        if (letter == '.' && ++parts > most_parts)
            throw InputError(fmt::format(
                "{}, line {}: a key should have {} dotted parts at most.", path.string(),
                1 + std::ranges::count(text.substr(0, at), '\n'), most_parts));
        at = letter == '"' || letter == '\'' || letter == '#' ? end_of_quoted(text, at) : at + 1;
    }
}

std::optional<std::vector<float>> numbers_in(const toml::node& list, float least, float most) {
    if (!list.is_array()) return std::nullopt;
    std::vector<float> values;
    for (const toml::node& node : *list.as_array()) {
        const double value = node.value_or(std::nan(""));
        if (!(value >= least && value <= most)) return std::nullopt;
        values.push_back(static_cast<float>(value));
    }
    return values;
}

}  // namespace

const Keys& Keys::allow_only(std::initializer_list<std::string_view> known) const {
    for (const auto& entry : *table_) {
        const std::string_view key = entry.first.str();
        if (std::ranges::count(known, key) > 0) continue;
        const std::string_view nearest = std::ranges::min(
            known, {}, [&](std::string_view other) { return edits_between(key, other); });
        const std::string guess = edits_between(key, nearest) <= 1 + key.size() / 3
                                      ? fmt::format(R"( Did you mean "{}"?)", nearest)
                                      : "";
        refuse_at(*path_, entry.first.source(),
                  fmt::format(R"("{}" is not a key here.{} This table takes {})", key, guess,
                              fmt::join(known, ", ")));
    }
    return *this;
}

void Keys::check_format(int newest) const {
    if (const int format = number("format", 1, 1'000'000).value_or(1); format > newest)
        refuse_at(*path_, table_->get("format")->source(),
                  fmt::format("it is of format {}, which is newer than this program's {}. Update "
                              "Malecón",
                              format, newest));
}

std::vector<std::string> Keys::names() const {
    std::vector<std::string> names;
    for (const auto& [key, node] : *table_) names.emplace_back(key.str());
    return names;
}

std::optional<bool> Keys::flag(std::string_view key) const {
    if (has(key) && !at(key).is_boolean()) expect(key, "true or false");
    return at(key).value<bool>();
}

std::optional<std::string> Keys::text(std::string_view key) const {
    if (has(key) && !at(key).is_string()) expect(key, "text in quotes");
    return at(key).value<std::string>();
}

std::optional<std::string> Keys::word(std::string_view key) const {
    if (!has(key)) return std::nullopt;
    std::string found = word_of(*at(key).node());
    if (found.empty()) expect(key, "text in quotes, a number, true or false");
    return found;
}

std::vector<std::string> Keys::texts(std::string_view key) const {
    const toml::array* list = at(key).as_array();
    if (list == nullptr) return has(key) ? std::vector{*text(key)} : std::vector<std::string>();
    std::vector<std::string> found;
    for (const toml::node& item : *list) {
        if (!item.is_string()) expect(key, "a text in quotes, or a list of them");
        found.push_back(item.as_string()->get());
    }
    return found;
}

std::optional<Keys> Keys::table(std::string_view key) const {
    if (!has(key)) return std::nullopt;
    if (!has_table(key))
        expect(key, fmt::format("one table: {0} = {{ ... }}, or a section under [{1}{0}]", key,
                                prefix_));
    return Keys(*path_, *at(key).as_table(), fmt::format("{}{}.", prefix_, key), stand_ins_);
}

std::optional<std::vector<float>> Keys::numbers(std::string_view key, float least,
                                                float most) const {
    if (!has(key)) return std::nullopt;
    std::optional<std::vector<float>> values = numbers_in(*at(key).node(), least, most);
    if (!values) expect(key, fmt::format("a list of numbers from {} to {}", least, most));
    return values;
}

std::vector<std::vector<float>> Keys::rows(std::string_view key, float least, float most) const {
    if (!has(key)) return {};
    const std::string expected = fmt::format(
        "a list of lists, such as [[0, 0], [20, 5]], of numbers from {} to {}", least, most);
    if (!at(key).is_array()) expect(key, expected);
    std::vector<std::vector<float>> found;
    for (const toml::node& node : *at(key).as_array()) {
        std::optional<std::vector<float>> row = numbers_in(node, least, most);
        if (!row) expect(key, expected);
        found.push_back(std::move(*row));
    }
    return found;
}

std::vector<Keys> Keys::tables(std::string_view key) const {
    if (!has(key)) return {};
    const toml::array* list = at(key).as_array();
    const auto is_table = [&](const toml::node& node) { return meant_by(node).is_table(); };
    if (list == nullptr || !std::all_of(list->begin(), list->end(), is_table))
        expect(key, fmt::format("a list of tables: {0} = [{{ ... }}], or sections under [[{1}{0}]]",
                                key, prefix_));
    std::vector<Keys> tables;
    for (const toml::node& node : *list)
        tables.emplace_back(*path_, *meant_by(node).as_table(), fmt::format("{}{}.", prefix_, key),
                            stand_ins_);
    return tables;
}

const toml::node& Keys::meant_by(const toml::node& node) const {
    const toml::node* meant = &node;
    if (stand_ins_ != nullptr && node.is_string())
        if (const auto found = stand_ins_->find(node.as_string()->get());
            found != stand_ins_->end())
            meant = &*found->second;
    return *meant;
}

std::string Keys::remark(std::string_view words) const {
    return remark_at(*path_, table_->source(), words);
}
void Keys::refuse(std::string_view cause) const { throw InputError(remark(cause)); }

void Keys::expect(std::string_view key, std::string_view expected) const {
    refuse_at(*path_, at(key).node()->source(), fmt::format("{} should be {}", key, expected));
}

std::vector<std::pair<std::string, const toml::node*>> entries_in_order(const toml::table& table) {
    std::vector<std::pair<std::string, const toml::node*>> entries;
    for (const auto& [key, value] : table) entries.emplace_back(key.str(), &value);
    std::ranges::sort(entries, [](const auto& one, const auto& other) {
        return one.second->source().begin < other.second->source().begin;
    });
    return entries;
}

std::string word_of(const toml::node& value) {
    if (value.is_number()) return fmt::to_string(value.value_or(0.0));
    return value.is_boolean() ? fmt::to_string(value.value_or(false)) : value.value_or("");
}

std::string read_toml_text(const std::filesystem::path& path, std::uintmax_t megabytes) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    const std::ifstream file(path, std::ios::binary);
    if (!error && !file) error = {errno, std::generic_category()};
    if (error || size > megabytes << 20)
        throw InputError(fmt::format(
            "{} cannot be opened: {}. Give the path of a TOML file.", path.string(),
            error ? error.message() : fmt::format("it is over the limit of {} MB", megabytes)));
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

toml::table parse_toml(std::string_view text, const std::filesystem::path& path) {
    check_key_lengths(text, path);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        refuse_at(path, error.source(), error.description());
    }
}

}  // namespace malecon
