// A town and its scenario as they are being edited, and their files.
#pragma once

#include <malecon/session/stage.hpp>

#include "draft.hpp"
#include "scenario/scenario_file.hpp"
#include "town/town_file.hpp"

namespace malecon {

class Project {
public:
    /// Of a town, with any scenario of the same name that is set in it; of a scenario, with its
    /// town; of a new town over any other city; or with no name, of an empty one. A town's or a
    /// scenario's file need not be there yet. Unsaved work is kept in the folder of `drafts`.
    /// Throws InputError.
    Project(const Source& source, std::filesystem::path drafts);

    Value& document() { return draft.document; }
    /// Makes the changes so far one step, and keeps them safe from a crash. Throws InputError.
    void commit();
    /// Takes the document as it is now for the one that was opened.
    void begin_here();
    bool is_saved() const { return draft.text() == saved_; }
    /// Of the town's file, or else the scenario's; empty until it has been saved.
    const std::filesystem::path& path() const {
        return town_.path.empty() ? scenario_.path : town_.path;
    }
    std::string name() const;

    /// As they would be read now. The scenario's names no city.
    TownFile town_file() const;
    std::optional<ScenarioFile> scenario_file() const;

    /// Those that `save` and `save_as` would replace, and that are not its own.
    std::vector<std::filesystem::path> files_in_the_way() const;
    std::vector<std::filesystem::path> files_in_the_way(const std::filesystem::path& path) const;
    /// Both write the town as NAME.town and any scenario as NAME.toml, and return the copies that
    /// they kept of files with comments or with changes from elsewhere. Both throw InputError.
    std::vector<std::filesystem::path> save();
    std::vector<std::filesystem::path> save_as(const std::filesystem::path& path);

    /// Whether work was left unsaved when this project was last open.
    bool has_lost_work() const { return lost_.has_value(); }
    /// As a step that can be undone.
    void recover();
    /// Both that, and whatever is unsaved now.
    void forget_unsaved();

    Draft draft;

private:
    struct File {
        std::filesystem::path path;
        std::filesystem::path home;   // the folder from which the document's paths count
        std::string first_text{};     // as it was opened
        std::string first_written{};  // as the editor would have written that
        std::string last_text{};      // that the editor wrote
    };

    Value open(const Source& source);
    static Value read(File& file, const std::filesystem::path& path, const std::string& part);
    std::filesystem::path draft_path() const;
    /// Not so a scenario that changes nothing in its city.
    bool needs_a_town() const;
    static void write(File& file, Value table, const std::string& part,
                      std::vector<std::filesystem::path>& kept);

    File town_;
    File scenario_;
    std::string source_;      // as it was given
    std::string plain_town_;  // the text of one that adds nothing to the scenario's city
    std::filesystem::path drafts_;
    std::string saved_;
    std::optional<Value> lost_;
};

}  // namespace malecon
