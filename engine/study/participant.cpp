#include "participant.hpp"

#include <sstream>

#include "base/output_file.hpp"
#include "base/refusal.hpp"
#include "base/toml_file.hpp"
#include "session/drive_file/recording.hpp"

namespace malecon {
namespace {

constexpr int records_format = 1;
constexpr const char* enrolment_name = "participant.toml";

/// What a file system or a shell might take amiss is written as in a URL, so no two are alike.
std::string fit_for_a_file(std::string_view text) {
    std::string name;
    for (const unsigned char letter : text)
        if (std::isalnum(letter) != 0 || letter >= 0x80 || letter == '_' ||
            (!name.empty() && (letter == '-' || letter == '.')))
            name += static_cast<char>(letter);
        else
            name += fmt::format("%{:02X}", letter);
    return name;
}

bool is_there(const std::filesystem::path& path) {
    std::error_code unheeded;
    return std::filesystem::exists(std::filesystem::symlink_status(path, unheeded));
}

std::filesystem::path beside(std::filesystem::path recording, std::string_view ending) {
    return recording.replace_extension(ending);
}

std::string text_of(const toml::table& table) {
    std::ostringstream text;
    text << table << '\n';
    return text.str();
}

/// One that was cut off before its first tick cannot even be opened.
bool is_complete(const std::filesystem::path& recording) {
    try {
        return Recording(recording).end().is_complete;
    } catch (const InputError&) {
        return false;
    }
}

std::size_t number_in(const Keys& enrolment) {
    enrolment.check_format(records_format);
    return enrolment.need("number", enrolment.number("number", 1, 1'000'000));
}

std::string trimmed(const std::string& code) {
    constexpr std::size_t longest = 24;  // bytes
    const std::size_t first = std::min(code.find_first_not_of(" \t\r\n"), code.size());
    std::string kept = code.substr(first, code.find_last_not_of(" \t\r\n") + 1 - first);
    // It must come back from its file as it went in.
    const auto is_text = [&] {
        try {
            return toml::parse(text_of(toml::table{{"code", kept}}))["code"] == kept;
        } catch (const toml::parse_error&) {
            return false;
        }
    };
    if (kept.empty() || kept.size() > longest || !is_text())
        throw InputError("A participant's code should be from 1 to 24 bytes of text, in UTF-8.");
    return kept;
}

}  // namespace

Answers answers_after(const std::filesystem::path& recording) {
    const std::filesystem::path path = beside(recording, ".answers.toml");
    if (!is_there(path)) return {};
    const toml::table table = parse_toml(read_toml_text(path), path);
    const Keys keys(path, table);
    keys.check_format(records_format);
    const Keys ratings = keys.need("ratings", keys.table("ratings"));
    Answers answers;
    for (const std::string& name : ratings.names()) answers[name] = *ratings.number(name, 1, 9);
    return answers;
}

Participant::Participant(const Study& study, const std::filesystem::path& results,
                         const std::string& code)
    : study_(&study), code_(trimmed(code)), folder_(results / fit_for_a_file(code_)) {
    is_there(folder_ / enrolment_name) ? resume() : enrol(results);
}

void Participant::enrol(const std::filesystem::path& results) {
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    if (error) refuse_file(folder_, "cannot be made: " + error.message(), "Give -o another folder");
    for (const auto& other : std::filesystem::directory_iterator(results))
        if (const std::filesystem::path path = other.path() / enrolment_name; is_there(path))
            number_ = std::max(number_, number_in({path, parse_toml(read_toml_text(path), path)}));
    ++number_;

    toml::array names;
    for (const std::size_t place : order_of_trials(study_->order, study_->trials.size(), number_))
        names.push_back(order_.emplace_back(&study_->trials[place])->name);
    replace_file(folder_ / enrolment_name,
                 text_of(toml::table{{"format", records_format},
                                     {"code", code_},
                                     {"number", static_cast<int>(number_)},
                                     {"order", names}}));
}

void Participant::resume() {
    const std::filesystem::path path = folder_ / enrolment_name;
    const toml::table table = parse_toml(read_toml_text(path), path);
    const Keys keys(path, table);
    number_ = number_in(keys);
    if (keys.text("code") != code_)
        refuse_file(folder_, "is another's folder", "Give another code");
    for (const std::string& name : keys.texts("order"))
        if (const auto trial = std::ranges::find(study_->trials, name, &Trial::name);
            trial != study_->trials.end())
            order_.push_back(&*trial);
    if (order_.size() != study_->trials.size() || order_.size() != keys.texts("order").size())
        refuse_file(path, "has other trials than the study has now",
                    "Put the study back as it was, or give -o another folder");
}

std::optional<Participant::Step> Participant::next(bool asks) const {
    std::optional<Step> step;
    if (study_->practice) step = next_in(*study_->practice, 0, false);
    for (std::size_t i = 0; i < order_.size() && !step; ++i)
        step = next_in(*order_[i], i + 1, asks);
    return step;
}

std::optional<Participant::Step> Participant::next_in(const Trial& trial, std::size_t position,
                                                      bool asks) const {
    for (Step step{&trial, position, 1, {}};; ++step.attempt) {
        step.recording =
            folder_ / fmt::format("{}_{:02}_{}{}.drive", fit_for_a_file(code_), position,
                                  fit_for_a_file(trial.name),
                                  step.attempt > 1 ? fmt::format("_attempt{}", step.attempt) : "");
        if (!is_there(step.recording) && !is_there(beside(step.recording, ".csv"))) return step;
        if (!is_complete(step.recording)) continue;
        const Answers answers = answers_after(step.recording);
        const auto unasked = std::ranges::find_if(
            study_->questions, [&](const Question& one) { return !answers.contains(one.name); });
        if (!asks || unasked == study_->questions.end()) return std::nullopt;
        step.question = &*unasked;
        return step;
    }
}

SessionOptions Participant::options_for(const Step& step, const Stage& stage,
                                        const Overrides& overrides) const {
    SessionOptions options =
        overrides.on(stage, {.seat = {.is_in_cockpit = true, .has_mirrors = true}});
    options.has_detection_task =
        step.trial->has_detection_task.value_or(options.has_detection_task);
    options.files.recording = step.recording;
    options.files.log = beside(step.recording, ".csv");
    options.labels = {{"participant", code_},
                      {"trial", step.trial->name},
                      {"position", fmt::to_string(step.position)},
                      {"attempt", fmt::to_string(step.attempt)}};
    return options;
}

void Participant::answer(const Step& step, int rating) {
    toml::table ratings{{step.question->name, rating}};
    for (const auto& [name, given] : answers_after(step.recording)) ratings.insert(name, given);
    replace_file(beside(step.recording, ".answers.toml"),
                 text_of(toml::table{{"format", records_format}, {"ratings", ratings}}));
}

}  // namespace malecon
