// Widgets for any table of a document, by its form.
#pragma once

#include <glm/vec2.hpp>

#include "edit/forms.hpp"

namespace malecon {

struct FieldSetting {
    glm::vec2 focus;                      // where a new place goes
    std::vector<std::string> parameters;  // that a value may stand for
};

/// `path` is the table's. What it lacks is shown as in `usual`, or else as its form has it. Returns
/// whether it was changed.
bool show_fields(Value& table, const std::string& path, const Value& usual,
                 const FieldSetting& setting);
/// Dear ImGui's, for a string.
bool input_text(const char* label, std::string& text, int flags = 0);

}  // namespace malecon
