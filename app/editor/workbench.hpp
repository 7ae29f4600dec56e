// What the editor's views and panels share: the project, and what is chosen in it.
#pragma once

#include <variant>

#include "edit/sight_map.hpp"
#include "edit/site.hpp"
#include "edit/tools.hpp"
#include "viewpoint.hpp"

namespace malecon {

class Workbench {
public:
    /// As `Project` takes them. Throws InputError.
    Workbench(const Source& source, const std::filesystem::path& drafts);

    Edits edits() { return {project.document(), site.map(), opened}; }
    /// Shows a change that is still being made.
    void show_change();
    /// Makes it a step. It says so, if the work cannot be kept safe.
    void commit();
    bool is_changing() const { return is_changing_; }
    /// As `Site::build`.
    bool build(bool waits = false);
    void undo();
    void redo();

    /// The one thing that is chosen; empty unless there is just one.
    std::string chosen() const { return selection.size() == 1 ? selection.front() : ""; }
    void choose(Things things);
    /// What a click on it chooses: a part, if it is of the copy that is opened.
    std::string thing_of(const Shape& shape);
    bool is_chosen(const Shape& shape);
    std::span<const Shape* const> chosen_shapes();
    /// Round all that is chosen, with heights above the sea.
    Box extent();
    /// Each with a place, if its thing has one. That of an action is its actor's.
    std::vector<Problem> problems();
    /// Those of a scenario that have places.
    Things scenario_things() const;
    /// Has the views show the whole of what is chosen, or else of the town. `points` is their
    /// height.
    void look_at_selection(float points);
    /// The copy that is chosen, or else closes the one that is opened.
    void open_or_close();

    void erase_selection();
    void use_tool(const Line& points);
    /// Of the target; empty if there is none.
    const std::vector<SightMark>& sight();
    void aim_sight(std::variant<std::monostate, std::string, glm::vec2> target);
    bool has_sight() const { return sight_target_.index() > 0; }
    const std::optional<Shape>& sight_shape() const { return sight_shape_; }

    Project project;
    Site site;
    Viewpoint viewpoint;
    Things selection;
    std::string grip;    // the point of the chosen thing that was last touched
    std::string opened;  // a copy whose parts are being edited
    Tool tool = Tool::select;
    float grid = 1;  // metres to which points snap; 0 for none
    float hour = 11;
    Colour paint = Colour::hex(0xd8433b);
    std::string notice;
    /// It goes up whenever the document or its city changes.
    std::uint64_t revision = 0;

private:
    void forget_what_is_gone();

    bool is_changing_ = false;
    std::vector<const Shape*> chosen_shapes_;
    std::tuple<std::uint64_t, Things, std::string> chosen_as_of_;
    std::variant<std::monostate, std::string, glm::vec2> sight_target_;  // a thing or a place
    std::optional<Shape> sight_shape_;
    std::vector<SightMark> sight_;
    std::optional<std::uint64_t> sight_revision_;
};

}  // namespace malecon
