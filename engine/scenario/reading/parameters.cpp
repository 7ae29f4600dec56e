#include "parameters.hpp"

#include <malecon/engine/error.hpp>

namespace malecon {
namespace {

std::string names_of(const auto& items) {
    std::vector<std::string_view> names;
    for (const auto& item : items) names.push_back(item.name);
    return names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "));
}

std::vector<Parameter::Level> entries_of(const toml::table& table) {
    std::vector<Parameter::Level> entries;
    for (const auto& [name, value] : entries_in_order(table)) entries.push_back({name, value});
    return entries;
}

}  // namespace

std::vector<Parameter> parameters_in(const toml::table& table, const std::filesystem::path& path) {
    const std::optional<Keys> keys = Keys(path, table).table("parameters");
    if (!keys) return {};
    std::vector<Parameter> parameters;
    for (const auto& [name, node] : entries_of(*table["parameters"].as_table())) {
        std::vector<Parameter::Level>& levels = parameters.emplace_back(Parameter{name, {}}).levels;
        if (node->is_table()) levels = entries_of(*node->as_table());
        if (node->is_array())
            for (const toml::node& value : *node->as_array())
                levels.push_back({word_of(value), &value});
        if (levels.empty() || std::ranges::count(levels, "", &Parameter::Level::name) > 0)
            keys->expect(name,
                         "a list of levels, such as [1.5, 3], or a table that names them, "
                         "such as { late = 1.5, early = 3 }");
    }
    return parameters;
}

std::vector<Parameter> narrowed(std::vector<Parameter> parameters, const Levels& chosen,
                                const std::filesystem::path& path) {
    for (const auto& [name, level] : chosen) {
        const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
        if (parameter == parameters.end())
            throw InputError(fmt::format(R"({} has no parameter "{}". It has {}.)", path.string(),
                                         name, names_of(parameters)));
        const auto found = std::ranges::find(parameter->levels, level, &Parameter::Level::name);
        if (found == parameter->levels.end())
            throw InputError(fmt::format(R"(In {}, {} has no level "{}". Give one of {}.)",
                                         path.string(), name, level, names_of(parameter->levels)));
        std::iter_swap(found, parameter->levels.begin());
    }
    for (Parameter& parameter : parameters) parameter.levels.resize(1);
    return parameters;
}

}  // namespace malecon
