#include "fields.hpp"

#include <fmt/format.h>
#include <malecon/engine/error.hpp>

#include "desktop/panels/theme.hpp"
#include "words.hpp"

namespace malecon {
namespace {

bool is_a_list_of(const Value& value, bool (Value::*is_fit)() const noexcept) {
    return value.is_array() && std::all_of(value.begin(), value.end(), std::mem_fn(is_fit));
}

/// Whether the widget for its kind can show it. Any other value is typed as TOML.
bool fits(const Value& value, Form::Kind kind) {
    switch (kind) {
        case Form::Kind::flag: return value.is_boolean();
        case Form::Kind::number:
        case Form::Kind::whole: return value.is_number();
        case Form::Kind::numbers:
        case Form::Kind::point: return is_a_list_of(value, &Value::is_number);
        case Form::Kind::text:
        case Form::Kind::choice:
        case Form::Kind::colour: return value.is_string();
        case Form::Kind::words:
            return value.is_string() ||
                   (value.is_object() &&
                    std::all_of(value.begin(), value.end(), std::mem_fn(&Value::is_string)));
        case Form::Kind::choices:
        case Form::Kind::colours: return is_a_list_of(value, &Value::is_string);
        case Form::Kind::points: return value.is_array();
        case Form::Kind::place:
            return value.is_object() &&
                   std::all_of(value.begin(), value.end(), std::mem_fn(&Value::is_number));
        case Form::Kind::record:
        case Form::Kind::section: return value.is_object();
        case Form::Kind::places:
        case Form::Kind::sections: return is_a_list_of(value, &Value::is_object);
        default: return false;
    }
}

bool show_toml(Value& value) {
    std::string text = toml_of(value);
    if (!input_text("##toml", text)) return false;
    try {
        value = read_toml("value = " + text, {}).at("value");
        return true;
    } catch (const InputError&) {
        return false;  // it is half typed
    }
}

bool show_number(Value& value, float least, float most, bool is_whole) {
    constexpr double steps = 1e7;  // to a unit, for degrees of the earth
    double number = value;
    const std::array<double, 2> limits{least, most};
    const float pace = is_whole ? 0.1f : std::min((most - least) / 300, 0.1f);
    // Dear ImGui would drop a decimal comma, and make 25 of 2,5.
    const ImGuiID was_active = ImGui::GetID("active");
    if (ImGui::GetStateStorage()->GetBool(was_active))
        std::ranges::replace(ImGui::GetIO().InputQueueCharacters, ImWchar{','}, ImWchar{'.'});
    const bool is_changed =
        ImGui::DragScalar("##number", ImGuiDataType_Double, &number, pace, limits.data(),
                          &limits[1], is_whole ? "%.0f" : "%.8g", ImGuiSliderFlags_AlwaysClamp);
    ImGui::GetStateStorage()->SetBool(was_active, ImGui::IsItemActive());
    if (!is_changed) return false;
    const bool is_typed = ImGui::GetIO().WantTextInput;
    value = is_typed ? std::round(number * steps) / steps : rounded(static_cast<float>(number));
    if (is_whole) value = std::lround(number);
    return true;
}

/// Side by side.
bool show_numbers(Value& values, float least, float most, bool is_whole) {
    const auto count = static_cast<float>(std::max<std::size_t>(values.size(), 1));
    const float width = (ImGui::CalcItemWidth() - (count - 1) * em() / 8) / count;
    bool is_changed = false;
    for (int i = 0; Value & value : values) {
        if (i > 0) ImGui::SameLine(0, em() / 8);
        ImGui::PushID(i++);
        ImGui::SetNextItemWidth(width);
        is_changed = show_number(value, least, most, is_whole) || is_changed;
        ImGui::PopID();
    }
    return is_changed;
}

bool show_text(Value& value, const char* id = "##text") {
    std::string text = value;
    if (!input_text(id, text)) return false;
    value = text;
    return true;
}

bool show_words(Value& value) {
    Value english = value.is_string() ? value : value.value("en", Value(""));
    Value spanish = value.is_string() ? Value("") : value.value("es", Value(""));
    const float width = ImGui::CalcItemWidth();
    ImGui::BeginGroup();
    bool is_changed = show_text(english, "##en");
    ImGui::SetNextItemWidth(width - 1.3f * em());
    is_changed = show_text(spanish, "es") || is_changed;
    ImGui::EndGroup();
    if (is_changed)
        value = spanish == Value("") ? english : Value{{"en", english}, {"es", spanish}};
    return is_changed;
}

/// Of one, or of any number.
bool show_choices(Value& value, std::span<const std::string> choices) {
    std::string shown;
    for (const Value& word : value) shown.append(shown.empty() ? "" : ", ").append(word);
    if (!ImGui::BeginCombo("##choice", shown.c_str())) return false;
    ImGui::PushStyleColor(ImGuiCol_Text, ink(colours::text));
    const Value before = value;
    for (const std::string& choice : choices) {
        const bool is_in = std::find(value.begin(), value.end(), choice) != value.end();
        if (!ImGui::Selectable(choice.c_str(), is_in)) continue;
        if (!value.is_array())
            value = choice;
        else if (is_in)
            value.erase(std::remove(value.begin(), value.end(), choice), value.end());
        else
            value.push_back(choice);
    }
    const bool was_clicked = value != before || (ImGui::IsWindowHovered() &&
                                                 ImGui::IsMouseReleased(ImGuiMouseButton_Left));
    ImGui::PopStyleColor();
    ImGui::EndCombo();
    return was_clicked;
}

bool show_colour(Value& value) {
    const std::string text = value;
    const auto rgb =
        static_cast<std::uint32_t>(text.size() == 7 ? std::strtoul(&text[1], nullptr, 16) : 0);
    ImVec4 channels = ImColor(ink(rgb));
    if (!ImGui::ColorEdit3("##colour", &channels.x, ImGuiColorEditFlags_NoInputs)) return false;
    const Ink picked = ImColor(channels);
    value = text_of({static_cast<std::uint8_t>(picked), static_cast<std::uint8_t>(picked >> 8),
                     static_cast<std::uint8_t>(picked >> 16)});
    return true;
}

bool show_colours(Value& values) {
    constexpr std::size_t most_shown = 40;
    constexpr std::size_t in_a_row = 5;
    bool is_changed = false;
    ImGui::BeginGroup();
    for (std::size_t i = 0; i < std::min(values.size(), most_shown); ++i) {
        ImGui::PushID(static_cast<int>(i));
        is_changed = show_colour(values[i]) || is_changed;
        ImGui::PopID();
        if ((i + 1) % in_a_row != 0) ImGui::SameLine(0, em() / 8);
    }
    const bool adds = ImGui::SmallButton("+");
    ImGui::SameLine(0, em() / 8);
    const bool drops = ImGui::SmallButton("-") && values.size() > 1;
    ImGui::EndGroup();
    if (adds) values.push_back(values.empty() ? Value("#d9d4c8") : values.back());
    if (drops) values.erase(values.size() - 1);
    return is_changed || adds || drops;
}

/// A value to begin with, whose places are at the focus.
Value first_value_of(const Form::Key& key, glm::vec2 focus) {
    Value value = Value::parse(key.usual);
    if (key.kind == Form::Kind::place) return Edits::place(focus);
    for (const char* name : {"place", "before"})
        if (value.contains(name)) value[name] = Edits::place(focus);
    return value;
}

bool show_value(Value& value, const Form::Key& key, bool is_given, glm::vec2 focus) {
    if (!fits(value, key.kind)) return show_toml(value);
    switch (key.kind) {
        case Form::Kind::flag: return ImGui::Checkbox("##flag", value.get_ptr<bool*>());
        case Form::Kind::number:
        case Form::Kind::whole:
            return show_number(value, key.least, key.most, key.kind == Form::Kind::whole);
        case Form::Kind::numbers:
            return key.name == "storeys"
                       ? show_toml(value)
                       : show_numbers(value, key.least, key.most, key.name == "lanes");
        case Form::Kind::text: return show_text(value);
        case Form::Kind::words: return show_words(value);
        case Form::Kind::choice:
        case Form::Kind::choices: return show_choices(value, key.choices);
        case Form::Kind::colour: return show_colour(value);
        case Form::Kind::colours: return show_colours(value);
        case Form::Kind::point:
        case Form::Kind::place:
            return is_given ? show_numbers(value, -widest_city, widest_city, false)
                            : ImGui::SmallButton(say("Put in the view", "Poner en la vista"));
        default:
            ImGui::TextDisabled("%zu", value.size());
            if (key.kind == Form::Kind::points) return false;
            ImGui::SameLine();
            if (!ImGui::SmallButton("+")) return false;
            value.push_back(Edits::place(focus));
            return true;
    }
}

/// A right click on a key offers what else it could be.
bool show_offers(Value& value, const Form::Key& key, const FieldSetting& setting) {
    const bool may_rise =
        key.kind == Form::Kind::place && value.is_object() && !value.contains("z");
    if ((setting.parameters.empty() && !may_rise) || !ImGui::BeginPopupContextItem("offers"))
        return false;
    const Value before = value;
    if (may_rise && ImGui::Selectable(say("Give it a height", "Darle una altura"))) value["z"] = 0;
    for (const std::string& name : setting.parameters)
        if (ImGui::Selectable(("$" + name).c_str())) value = "$" + name;
    ImGui::EndPopup();
    return value != before;
}

bool show_cross() {
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - 1.2f * em());
    const bool is_pressed = ImGui::SmallButton("×");
    explain({"Leave this out", "Omitir esto"});
    return is_pressed;
}

bool open_branch(const std::string& label, bool is_open) {
    return ImGui::TreeNodeEx(label.c_str(), is_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

bool show_tables(Value& tables, const Form::Key& key, const std::string& path,
                 const FieldSetting& setting) {
    bool is_changed = false;
    for (std::size_t i = 0; i < tables.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const Value* kind = find(tables[i], "/kinds/0");
        const std::string name =
            kind != nullptr && kind->is_string() ? kind->get<std::string>() : word_for(key.name);
        ImGui::AlignTextToFramePadding();
        const bool is_open = open_branch(fmt::format("{} {}###table", name, i + 1),
                                         key.name == "action" && tables.size() == 1);
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - 2.8f * em());
        const bool rises = i > 0 && ImGui::ArrowButton("up", ImGuiDir_Up);
        const bool goes = show_cross();
        if (is_open)
            is_changed =
                show_fields(tables[i], fmt::format("{}/{}", path, i), {}, setting) || is_changed;
        if (is_open) ImGui::TreePop();
        ImGui::PopID();
        if (rises) std::swap(tables[i], tables[i - 1]);
        if (goes) tables.erase(i);
        if (rises || goes) return true;
    }
    if (!ImGui::SmallButton(("+ " + word_for(key.name)).c_str())) return is_changed;
    tables.push_back(key.name == "action" || tables.empty() ? Value::object() : tables.back());
    return true;
}

/// Things have their own place in the list, and some keys are only for some shapes.
bool is_shown(const Form::Key& key, const Value& table, const std::string& path) {
    const bool is_given = table.contains(std::string(key.name));
    if (key.kind == Form::Kind::sections) return key.name == "action" || path == "/town/style";
    if (key.name == "shape") return !table.contains("outline") && !table.contains("vertices");
    if (key.name == "door") return is_within(path, "/scenario/vehicle") || is_given;
    if (key.name == "sides") return table.value("shape", Value()) == "cylinder";
    if (key.name == "style" && path == "/town") return is_given && table.at("style").is_string();
    return key.kind != Form::Kind::kept &&
           (is_given || (key.kind != Form::Kind::points && key.kind != Form::Kind::point));
}

bool show_field(Value& table, const Form::Key& key, const std::string& path, const Value& usual,
                const FieldSetting& setting) {
    const std::string name(key.name);
    const bool is_given = table.contains(name);
    const Value inherited = usual.contains(name) ? usual.at(name) : Value();
    Value value = inherited.is_null() ? first_value_of(key, setting.focus) : inherited;
    if (is_given) value = table.at(name);
    bool is_changed = false;
    bool goes = false;
    if (key.kind == Form::Kind::sections && fits(value, key.kind)) {
        is_changed = show_tables(value, key, path, setting);
    } else if (key.form != nullptr && value.is_object() && (is_given || !inherited.is_null())) {
        if (!is_given) value = Value::object();
        const bool is_open = open_branch(word_for(name), key.kind == Form::Kind::record);
        goes = is_given && show_cross();
        if (is_open) is_changed = show_fields(value, path, inherited, setting);
        if (is_open) ImGui::TreePop();
    } else if (key.form != nullptr && !is_given) {
        is_changed = ImGui::SmallButton(("+ " + word_for(name)).c_str());
    } else {
        ImGui::AlignTextToFramePadding();
        ImGui::TextColored(ImColor(ink(is_given ? colours::text : colours::faint)), "%s",
                           word_for(name).c_str());
        is_changed = show_offers(value, key, setting);
        ImGui::SameLine(7.6f * em());
        ImGui::PushItemWidth(-1.5f * em());
        const bool is_dim =
            !is_given && key.kind != Form::Kind::colour && key.kind != Form::Kind::colours;
        ImGui::PushStyleColor(ImGuiCol_Text, ink(colours::text, is_dim ? 110 : 255));
        is_changed = show_value(value, key, is_given, setting.focus) || is_changed;
        ImGui::PopStyleColor();
        ImGui::PopItemWidth();
        goes = is_given && key.kind != Form::Kind::points && key.kind != Form::Kind::point &&
               show_cross();
    }
    if (is_changed) table[name] = std::move(value);
    if (goes) table.erase(name);
    return is_changed || goes;
}

}  // namespace

bool show_fields(Value& table, const std::string& path, const Value& usual,
                 const FieldSetting& setting) {
    bool is_changed = false;
    for (const Form::Key& key : form_at(path)->keys) {
        if (!is_shown(key, table, path)) continue;
        ImGui::PushID(&key);
        is_changed = show_field(table, key, fmt::format("{}/{}", path, key.name), usual, setting) ||
                     is_changed;
        ImGui::PopID();
    }
    return is_changed;
}

bool input_text(const char* label, std::string& text, int flags) {
    constexpr std::size_t room = 2000;  // bytes that may be added in one frame
    text.resize(text.size() + room);
    const bool is_changed = ImGui::InputText(label, text.data(), text.size(), flags);
    text.resize(std::strlen(text.c_str()));
    return is_changed;
}

}  // namespace malecon
