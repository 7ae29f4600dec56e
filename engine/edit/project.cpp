#include "project.hpp"

#include <malecon/engine/error.hpp>

#include "base/bytes.hpp"
#include "base/output_file.hpp"
#include "base/toml_file.hpp"
#include "import/endings.hpp"
#include "import/map_kind.hpp"
#include "scenario/setting_names.hpp"
#include "toml_text.hpp"

namespace malecon {
namespace {

namespace fs = std::filesystem;

bool is_on_disk(const fs::path& path) {
    std::error_code unheeded;
    return fs::exists(path, unheeded);
}

fs::path whole_path(const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); }

fs::path with_ending(fs::path path, const char* ending) {
    return is_a_town(path) || has_ending(path, ".toml") ? path.replace_extension(ending)
                                                        : path.concat(ending);
}

/// Has the paths in a table count from another folder. Whole paths stay as they are.
void rehome(Value& table, const fs::path& from, const fs::path& to) {
    const auto move = [&](Value& name) {
        if (!name.is_string()) return;
        const std::string text = name;
        if (!text.empty() && !is_built_in_city(text) && fs::path(text).is_relative() &&
            is_on_disk(from / text))
            name = whole_path(from / text).lexically_proximate(to).string();
    };
    if (from == to) return;
    for (const char* key : {"base", "city", "buildings", "style", "terrain"})
        if (table.contains(key))
            for (Value& name : table[key]) move(name);  // a text alone is its own only item
    if (table.contains("cue"))
        for (Value& cue : table["cue"])
            if (cue.contains("sound")) move(cue["sound"]);
}

Value town_over(const std::string& city, const LoadOptions& loading, const std::string& style) {
    Value town{{"format", 1}};
    if (!city.empty()) town["base"] = city;
    for (const fs::path& file : loading.terrain) town["terrain"].push_back(file.string());
    if (!loading.buildings.empty()) town["buildings"] = loading.buildings.string();
    if (loading.side) town["driving_side"] = name_in(driving_side_names, loading.side);
    if (loading.has_infill) town["infill"] = true;
    if (const std::optional<GeoBox>& box = loading.box)
        town["bbox"] = {
            {"west", box->west}, {"south", box->south}, {"east", box->east}, {"north", box->north}};
    if (!style.empty()) town["style"] = style;
    return town;
}

/// An origin alone is no change.
std::string changes_in(Value town) {
    town.erase("origin");
    return write_toml(town, "/town").text;
}

}  // namespace

Project::Project(const Source& source, fs::path drafts)
    : draft(Value::object()), source_(source.name), drafts_(std::move(drafts)) {
    draft = Draft(open(source));
    saved_ = draft.text();
    if (!is_on_disk(draft_path())) return;
    lost_ = read_toml(read_toml_text(draft_path(), 2 * TownFile::most_megabytes), draft_path());
    if (write_toml(*lost_, "").text == saved_) lost_.reset();
}

Value Project::read(File& file, const fs::path& path, const std::string& part) {
    file = {whole_path(path), whole_path(path).parent_path()};
    if (!is_on_disk(path)) return {{"format", 1}};
    file.first_text = read_toml_text(path, TownFile::most_megabytes);
    Value table = read_toml(file.first_text, path);
    file.first_written = write_toml(table, part).text;
    return table;
}

Value Project::open(const Source& source) {
    if (source.kind == Source::Kind::recording)
        throw InputError(fmt::format(
            "{} is a recording, which cannot be edited. Give a city, a town or a scenario.",
            source.name));
    town_.home = scenario_.home = whole_path(".");
    Value document = Value::object();
    std::string city = source.name;
    if (source.kind == Source::Kind::scenario) {
        document["scenario"] = read(scenario_, source.name, "/scenario");
        city = is_on_disk(source.name) ? ScenarioFile::read(source.name).city().first : "";
    } else if (const fs::path beside = with_ending(city, ".toml");
               is_a_town(city) && is_on_disk(beside)) {
        const Value named = read_toml(read_toml_text(beside), beside).value("city", Value());
        if (named.is_string() &&
            whole_path(beside.parent_path() / named.get<std::string>()) == whole_path(city))
            document["scenario"] = read(scenario_, beside, "/scenario");
    }
    if (!is_a_town(city)) {
        document["town"] = town_over(city, source.loading, source.style);
        if (!scenario_.path.empty() && !city.empty())
            plain_town_ = changes_in(town_over(city, {}, ""));
        return document;
    }
    Value& town = document["town"] = read(town_, city, "/town");
    Value given = town_over("", source.loading, source.style);
    given.erase("format");
    rehome(given, whole_path("."), town_.home);
    town.update(given);
    return document;
}

std::string Project::name() const {
    if (has_ending(source_, ".toml") && !scenario_.path.empty()) return scenario_.path.filename();
    return fs::path(path().empty() ? fs::path(source_) : path()).filename();
}

fs::path Project::draft_path() const {
    std::string key = path();
    if (key.empty()) key = whole_path(".") / source_;
    return drafts_ / fmt::format("{:016x}.toml", checksum_of(key));
}

void Project::commit() {
    draft.commit();
    std::error_code unheeded;
    if (is_saved()) {
        if (!lost_) fs::remove(draft_path(), unheeded);
        return;
    }
    fs::create_directories(drafts_, unheeded);
    Value kept = draft.document;
    for (const auto& [part, file] : {std::pair("town", &town_), {"scenario", &scenario_}})
        if (kept.contains(part) && !file->path.empty())
            rehome(kept[part], file->home, file->path.parent_path());
    replace_file(draft_path(), write_toml(kept, "").text);
}

void Project::begin_here() {
    draft = Draft(draft.document);
    saved_ = draft.text();
}

void Project::recover() {
    draft.document = std::exchange(lost_, std::nullopt).value();
    commit();
}

void Project::forget_unsaved() {
    lost_.reset();
    std::error_code unheeded;
    fs::remove(draft_path(), unheeded);
}

TownFile Project::town_file() const {
    return {town_.home / (town_.path.empty() ? "the town" : town_.path.filename()),
            write_toml(draft.document.at("town"), "/town").text};
}

std::optional<ScenarioFile> Project::scenario_file() const {
    if (!draft.document.contains("scenario")) return std::nullopt;
    Value table = draft.document.at("scenario");
    table["city"] = "bahia";
    return ScenarioFile{
        scenario_.home / (scenario_.path.empty() ? "the scenario" : scenario_.path.filename()),
        write_toml(table, "/scenario").text};
}

bool Project::needs_a_town() const {
    return !town_.path.empty() || scenario_.path.empty() ||
           changes_in(draft.document.at("town")) != plain_town_;
}

std::vector<fs::path> Project::files_in_the_way(const fs::path& path) const {
    std::vector<fs::path> files;
    if (needs_a_town()) files.push_back(whole_path(with_ending(path, ".town")));
    if (draft.document.contains("scenario"))
        files.push_back(whole_path(with_ending(path, ".toml")));
    std::erase_if(files, [&](const fs::path& file) {
        return !is_on_disk(file) || file == town_.path || file == scenario_.path;
    });
    return files;
}

std::vector<fs::path> Project::files_in_the_way() const {
    std::vector<fs::path> files = files_in_the_way(path());
    std::erase_if(files, [&](const fs::path& file) {
        return !(is_a_town(file) ? town_ : scenario_).path.empty();
    });
    return files;
}

std::vector<fs::path> Project::save_as(const fs::path& path) {
    for (const char* ending : {".town", ".toml"}) check_is_writable(with_ending(path, ending));
    const fs::path old_draft = draft_path();
    if (needs_a_town()) town_.path = whole_path(with_ending(path, ".town"));
    scenario_.path =
        draft.document.contains("scenario") ? whole_path(with_ending(path, ".toml")) : "";
    std::vector<fs::path> kept = save();
    std::error_code unheeded;
    fs::remove(old_draft, unheeded);
    return kept;
}

std::vector<fs::path> Project::save() {
    draft.commit();
    std::vector<fs::path> kept;
    const fs::path old_draft = draft_path();
    const Value& town = draft.document.at("town");
    if (town_.path.empty() && needs_a_town()) town_.path = with_ending(scenario_.path, ".town");
    if (!town_.path.empty()) write(town_, town, "/town", kept);
    if (draft.document.contains("scenario")) {
        if (scenario_.path.empty()) scenario_.path = with_ending(town_.path, ".toml");
        Value scenario = draft.document.at("scenario");
        if (!town_.path.empty())
            scenario["city"] = town_.path.lexically_proximate(scenario_.home).string();
        write(scenario_, std::move(scenario), "/scenario", kept);
    }
    saved_ = draft.text();
    lost_.reset();
    std::error_code unheeded;
    fs::remove(old_draft, unheeded);
    return kept;
}

/// What is as it was opened is written as it was, comments and all.
void Project::write(File& file, Value table, const std::string& part, std::vector<fs::path>& kept) {
    rehome(table, file.home, file.path.parent_path());
    std::string text = write_toml(table, part).text;
    if (text == file.first_written) text = file.first_text;
    if (const std::string old =
            is_on_disk(file.path) ? read_toml_text(file.path, TownFile::most_megabytes) : text;
        old != text && old != file.last_text &&
        (old != file.first_text || old != file.first_written)) {
        fs::path copy = fs::path(file.path).concat("~");
        while (is_on_disk(copy) && read_toml_text(copy, TownFile::most_megabytes) != old)
            copy.concat("~");
        replace_file(kept.emplace_back(copy), old);
    }
    replace_file(file.path, text);
    file.last_text = text == file.first_text ? "" : text;
}

}  // namespace malecon
