#include "report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "language.hpp"

namespace malecon {
namespace {

constexpr std::size_t label_width = 34;

std::string text_of(std::nullptr_t /*nothing*/) { return "-"; }
std::string text_of(bool is_so) { return is_so ? say("yes", "sí") : "no"; }
std::string text_of(std::uint64_t count) { return fmt::to_string(count); }
std::string text_of(double number) {
    return number < 1000 ? fmt::format("{:.4g}", number) : fmt::format("{:.0f}", number);
}
std::string text_of(const std::string& text) { return text; }
std::string text_of(const std::vector<std::string>& texts) {
    return texts.empty()
               ? say("none", "ninguno")
               : fmt::to_string(fmt::join(texts, fmt::format("\n{:{}}", "", label_width)));
}
std::string text_of(const Report::Tally& tally) {
    std::vector<std::string> texts;
    for (const auto& [name, number] : tally)
        texts.push_back(fmt::format("{}: {}", name, text_of(number)));
    return text_of(texts);
}

using Json = nlohmann::ordered_json;

Json json_of(const auto& value) { return value; }
Json json_of(const Report::Tally& tally) {
    Json json = Json::object();
    for (const auto& [name, number] : tally) json[name] = number;
    return json;
}

}  // namespace

void print_whole(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw std::runtime_error(
            fmt::format("Standard output cannot be written: {}. Send it somewhere else.",
                        std::generic_category().message(errno)));
}

std::string rounded(double number) {
    return std::abs(number) < 100 ? fmt::format("{:.3g}", number) : fmt::format("{:.0f}", number);
}

std::string Report::Line::text() const {
    return std::visit([](const auto& one) { return text_of(one); }, value);
}

void Report::print(bool as_json) const {
    if (!as_json) {
        std::string text = preface;
        for (const Line& line : lines_)
            text += fmt::format("{:<{}}{}\n", line.label, label_width, line.text());
        return print_whole(text);
    }
    Json json = Json::object();
    for (const Line& line : lines_)
        std::visit(
            [&](const auto& value) { json[Json::json_pointer("/" + line.key)] = json_of(value); },
            line.value);
    print_whole(json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace malecon
