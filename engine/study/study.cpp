#include "study.hpp"

#include <numeric>

#include "base/named.hpp"
#include "scenario/reading/script_reader.hpp"
#include "scenario/scenario_file.hpp"

namespace malecon {
namespace {

constexpr int study_format = 1;
constexpr std::size_t most_trials = 99;

/// It goes into the names of files and columns.
std::string read_name(const Keys& keys, const std::string& usual) {
    constexpr std::size_t longest = 60;  // bytes
    std::string name = keys.text("name").value_or(usual.substr(0, longest));
    if (name.empty() || name.size() > longest) keys.expect("name", "from 1 to 60 letters");
    return name;
}

Trial read_trial(const Keys& keys, const Keys& study, const std::filesystem::path& folder,
                 const std::filesystem::path& shipped) {
    keys.allow_only({"name", "scenario", "set", "instructions", "drt"});
    const std::string scenario = keys.need("scenario", keys.text("scenario"));
    std::error_code unheeded;
    std::filesystem::path path = folder / scenario;
    if (!std::filesystem::is_regular_file(path, unheeded)) path = shipped / (scenario + ".toml");
    if (!std::filesystem::is_regular_file(path, unheeded))
        keys.expect("scenario",
                    fmt::format("the name of one that comes with the program, or a path "
                                "from this file's folder, but there is no {}",
                                (folder / scenario).string()));
    Trial trial{
        .name = path.stem(),
        .source = {.kind = Source::Kind::scenario, .name = path},
        .instructions =
            read_text(keys.has("instructions") ? keys : study, "instructions").value_or(Text()),
        .has_detection_task = (keys.has("drt") ? keys : study).flag("drt")};
    if (const std::optional<Keys> set = keys.table("set"))
        for (const std::string& parameter : set->names())
            trial.name.append("-").append(trial.source.levels[parameter] = *set->word(parameter));
    trial.name = read_name(keys, trial.name);
    trial.source.files();  // so that a wrong level or a missing map is found before anyone drives
    return trial;
}

Question read_question(const Keys& keys, std::size_t number) {
    keys.allow_only({"name", "text", "scale", "low", "high"});
    return {read_name(keys, fmt::to_string(number)), keys.need("text", read_text(keys, "text")),
            keys.number("scale", 2, 9).value_or(Question().scale),
            read_text(keys, "low").value_or(Text()), read_text(keys, "high").value_or(Text())};
}

template <class Item>
void add_unless_repeated(std::vector<Item>& items, Item item, const Keys& keys) {
    if (std::ranges::count(items, item.name, &Item::name) > 0)
        keys.refuse(
            fmt::format(R"(there is already one called "{}". Give this one a name)", item.name));
    items.push_back(std::move(item));
}

}  // namespace

Study Study::read(const std::filesystem::path& path, const std::filesystem::path& shipped) {
    constexpr Names<TrialOrder, 3> orders{{{"latin", TrialOrder::latin},
                                           {"random", TrialOrder::random},
                                           {"fixed", TrialOrder::fixed}}};
    const toml::table table = parse_toml(read_toml_text(path), path);
    const Keys keys(path, table);
    keys.check_format(study_format);
    if (keys.tables("trial").empty() || keys.tables("trial").size() > most_trials)
        keys.refuse(fmt::format("a study should have from 1 to {} of [[trial]]", most_trials));
    keys.allow_only(
        {"format", "title", "order", "instructions", "drt", "practice", "trial", "question"});
    Study study;
    study.title = read_text(keys, "title").value_or(Text{path.stem(), {}});
    study.order = keys.choice("order", orders).value_or(study.order);
    if (const std::optional<Keys> practice = keys.table("practice")) {
        study.practice = read_trial(*practice, keys, path.parent_path(), shipped);
        if (!practice->has("name")) study.practice->name = "practice";
    }
    for (const Keys& trial : keys.tables("trial"))
        add_unless_repeated(study.trials, read_trial(trial, keys, path.parent_path(), shipped),
                            trial);
    for (const Keys& question : keys.tables("question"))
        add_unless_repeated(study.questions, read_question(question, study.questions.size() + 1),
                            question);
    return study;
}

bool is_a_study(const std::filesystem::path& path) {
    return parse_toml(read_toml_text(path), path).contains("trial");
}

/// The square is from Williams, "Experimental Designs Balanced for the Estimation of Residual
/// Effects of Treatments". For an odd count it takes its mirror image too.
std::vector<std::size_t> order_of_trials(TrialOrder order, std::size_t count, std::size_t number) {
    std::vector<std::size_t> places(count);
    std::iota(places.begin(), places.end(), 0);
    if (order == TrialOrder::random) {
        Random random(number);
        for (std::size_t i = count; i > 1; --i) std::swap(places[i - 1], places[random.below(i)]);
    } else if (order == TrialOrder::latin) {
        for (std::size_t& place : places)
            place = ((place % 2 == 0 ? count - place / 2 : (place + 1) / 2) + number - 1) % count;
        if (count % 2 == 1 && (number - 1) / count % 2 == 1) std::ranges::reverse(places);
    }
    return places;
}

}  // namespace malecon
