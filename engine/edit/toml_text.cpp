#include "toml_text.hpp"

#include <malecon/engine/error.hpp>

#include "base/toml_file.hpp"

namespace malecon {
namespace {

/// JSON's escapes are among TOML's, which also forbids a bare delete.
std::string in_quotes(const std::string& text) {
    std::string written;
    for (const char letter : Value(text).dump(-1, ' ', false, Value::error_handler_t::replace))
        written += letter == '\x7f' ? "\\u007f" : std::string(1, letter);
    return written;
}

std::string key_of(const std::string& name) {
    const auto is_bare = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
    };
    return !name.empty() && std::ranges::all_of(name, is_bare) ? name : in_quotes(name);
}

/// Those of its form first, and then any others as they came.
std::vector<std::string> keys_in(const Value& table, const Form* form) {
    std::vector<std::string> names;
    for (const Form::Key& key :
         form != nullptr ? std::span(form->keys) : std::span<const Form::Key>())
        if (table.contains(std::string(key.name))) names.emplace_back(key.name);
    for (const auto& item : table.items())
        if (form == nullptr || form->key(item.key()) == nullptr) names.push_back(item.key());
    return names;
}

const Form* form_within(const Form* form, const std::string& name) {
    return form != nullptr && form->key(name) != nullptr ? form->key(name)->form : nullptr;
}

std::string on_one_line(const Value& value, const Form* form) {
    if (value.is_string()) return in_quotes(value.get_ref<const std::string&>());
    if (value.is_number_float()) return fmt::format("{}", value.get<double>() + 0.0);
    if (!value.is_structured()) return value.dump();
    std::vector<std::string> items;
    if (value.is_array()) {
        for (const Value& item : value) items.push_back(on_one_line(item, form));
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    for (const std::string& name : keys_in(value, form))
        items.push_back(key_of(name) + " = " +
                        on_one_line(value.at(name), form_within(form, name)));
    return items.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(items, ", "));
}

class TableWriter {
public:
    Written finish() { return std::move(written_); }

    void write(const Value& table, const Form* form, const std::string& path,
               const std::string& heading) {
        written_.tables[std::max(lines_, 1U)] = path;
        std::vector<std::string> sections;
        for (const std::string& name : keys_in(table, form))
            if (is_a_section(table.at(name), form != nullptr ? form->key(name) : nullptr))
                sections.push_back(name);
            else
                write_key(name, table.at(name), form_within(form, name));
        for (const std::string& name : sections) {
            const Value& value = table.at(name);
            const std::string full = heading.empty() ? name : fmt::format("{}.{}", heading, name);
            const std::string inner = fmt::format("{}/{}", path, name);
            for (std::size_t i = 0; i < (value.is_array() ? value.size() : 1); ++i) {
                add_line("");
                add_line(value.is_array() ? "[[" + full + "]]" : "[" + full + "]");
                write(value.is_array() ? value[i] : value, form_within(form, name),
                      value.is_array() ? fmt::format("{}/{}", inner, i) : inner, full);
            }
        }
    }

private:
    static bool is_a_section(const Value& value, const Form::Key* key) {
        if (key == nullptr) return false;
        if (key->kind == Form::Kind::section || key->kind == Form::Kind::free)
            return value.is_object();
        return key->kind == Form::Kind::sections && value.is_array() && !value.empty() &&
               std::all_of(value.begin(), value.end(), std::mem_fn(&Value::is_object));
    }

    void write_key(const std::string& name, const Value& value, const Form* form) {
        constexpr std::size_t widest = 100;
        const std::string line = key_of(name) + " = " + on_one_line(value, form);
        if (line.size() <= widest || !value.is_array()) return add_line(line);
        add_line(key_of(name) + " = [");
        for (const Value& item : value) add_line("    " + on_one_line(item, form) + ",");
        add_line("]");
    }

    void add_line(const std::string& line) {
        written_.text.append(line) += '\n';
        ++lines_;
    }

    Written written_;
    std::uint32_t lines_ = 0;
};

Value value_of(const toml::node& node, const std::filesystem::path& file) {
    if (node.is_string()) return node.as_string()->get();
    if (node.is_boolean()) return node.as_boolean()->get();
    if (node.is_integer()) return node.as_integer()->get();
    if (node.is_floating_point()) return node.as_floating_point()->get();
    if (node.is_array()) {
        Value list = Value::array();
        for (const toml::node& item : *node.as_array()) list.push_back(value_of(item, file));
        return list;
    }
    if (!node.is_table())
        throw InputError(
            fmt::format("{}, line {}: no key takes a date or a time. Put it in quotes.",
                        file.string(), node.source().begin.line));
    Value table = Value::object();
    for (const auto& [name, value] : entries_in_order(*node.as_table()))
        table[name] = value_of(*value, file);
    return table;
}

}  // namespace

Written write_toml(const Value& table, const std::string& path) {
    TableWriter writer;
    writer.write(table, form_at(path), path, "");
    Written written = writer.finish();
    written.tables[0] = path;
    return written;
}

std::string toml_of(const Value& value) { return on_one_line(value, nullptr); }

Value read_toml(std::string_view text, const std::filesystem::path& file) {
    return value_of(parse_toml(text, file), file);
}

}  // namespace malecon
