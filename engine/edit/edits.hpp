// The commands that change a document's things. A thing is named by its path, as in `Shape`.
#pragma once

#include "shapes.hpp"

namespace malecon {

using Things = std::vector<std::string>;

/// A point of a thing that can be moved by itself.
struct Grip {
    std::string path;
    glm::vec3 place;  // its height is from the ground
    bool has_height = false;
};

/// Turns and scales about the pivot, and then shifts.
struct Motion {
    glm::vec2 pivot{};
    glm::vec3 shift{};
    float turn = 0;
    float scale = 1;

    glm::vec2 of(glm::vec2 point) const {
        return Siting{pivot + glm::vec2(shift), turn, scale}.of(point - pivot);
    }
};

class Edits {
public:
    /// `document` and `map` must outlive it. The parts of an object are where they are in the copy
    /// that is `opened`.
    Edits(Value& document, const CityPlan& map, std::string opened = {})
        : document_(document), map_(map), opened_(std::move(opened)) {}

    Value& document() const { return document_; }
    const CityPlan& map() const { return map_; }
    const std::string& opened() const { return opened_; }
    /// The path of that copy's object; empty if none is opened.
    std::string opened_object() const;
    /// Its path; empty if there is none.
    std::string object_named(const Value& name) const;

    /// To the centimetre, as a town or a scenario has them. `path` is where it will be put.
    Value point(glm::vec2 place, const std::string& path = {}) const;
    static Value place(glm::vec2 point);
    /// Whichever way it is given. Nothing for a parameter.
    std::optional<glm::vec3> place_of(const Value& value) const;
    std::vector<Grip> grips_of(const std::string& thing) const;

    /// Returns its path. It begins the scenario, if it must.
    std::string add(const std::string& list, Value table);
    Value& scenario();
    /// Gives a road and those that it crosses on its own level a point in common.
    void join_crossings(const std::string& road);
    /// The entry in which a thing of the map can be changed; any other thing is its own. Only a
    /// building can be moved there, so the rest is replaced by a copy if it is `to_be_moved`.
    std::string adopt(const std::string& thing, bool to_be_moved);
    /// With all that must follow, such as the names in an object's copies.
    void replace(const std::string& thing, Value table);

    /// Returns their paths afterwards.
    Things move(const Things& things, const Motion& motion);
    /// Makes a thing so many metres high.
    std::string stretch(const std::string& given, float top);
    /// The points of other roads and junctions that are just there move with that of a road.
    void move_grip(const std::string& path, glm::vec3 to);
    /// Returns the path of a new one, half way to the next.
    std::string add_grip(const std::string& path);
    /// Unless too few would be left.
    bool remove_grip(const std::string& path);
    void paint_face(const std::string& part, std::size_t face, Colour colour);
    void erase(Things things);

    /// One like it that needs no map, with the path of its list.
    std::optional<std::pair<std::string, Value>> own_copy_of(const std::string& thing) const;
    /// As TOML, with any objects that they need.
    std::string copy(const Things& things) const;
    /// With their middle at a place. Throws InputError if the text is not such a copy.
    Things paste(std::string_view text, glm::vec2 middle);

private:
    Siting siting_for(const std::string& path) const;
    void find_grips(const std::string& path, const Form::Key& key, std::vector<Grip>& grips) const;
    void put(const std::string& path, glm::vec3 place);
    std::optional<Part> part_at(const std::string& path) const;
    /// Of a thing of the map, or of the entry that changes one.
    std::optional<std::pair<MapThing, std::size_t>> source_of(const std::string& thing) const;
    Value anchor_for(MapThing kind, std::size_t index) const;
    /// Takes it out of the map. Any entry for it stays.
    void remove_from_map(const std::string& thing);
    /// Takes their entries out of the document, and any list that is left empty.
    void drop(Things things);
    void move_numbers(const std::string& thing, const Motion& motion);

    Value& document_;
    const CityPlan& map_;
    std::string opened_;
};

/// To the hundredth.
double rounded(float number);
std::string text_of(Colour colour);
/// Of a table of its document that has that key, or else what the key's form gives.
double number_at(const Value& document, const std::string& table, std::string_view key);

}  // namespace malecon
