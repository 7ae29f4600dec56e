// One participant's way through a study. All that it knows is in the files of their folder, so it
// goes on from wherever it was stopped, and it writes over none of their drives.
#pragma once

#include "session/overrides.hpp"
#include "study.hpp"

namespace malecon {

/// Ratings by their questions' names.
using Answers = std::map<std::string, int>;
/// Those that were given after a recorded drive, from the file beside it. Throws InputError.
Answers answers_after(const std::filesystem::path& recording);

class Participant {
public:
    /// A trial to be driven, or else a question about one that has been.
    struct Step {
        const Trial* trial;
        std::size_t position;  // 0 for the practice
        int attempt;
        std::filesystem::path recording;
        const Question* question = nullptr;
    };

    /// Enrols them in the folder of `results`, unless they are already there. `study` must outlive
    /// it. All throw InputError.
    Participant(const Study& study, const std::filesystem::path& results, const std::string& code);

    const std::string& code() const { return code_; }
    /// From 1, in order of enrolment.
    std::size_t number() const { return number_; }
    const std::filesystem::path& folder() const { return folder_; }
    const std::vector<const Trial*>& order() const { return order_; }

    /// Nothing once all is done. A simulated driver has no opinions, and is not asked.
    std::optional<Step> next(bool asks = true) const;
    /// For the drive of a step, on the stage of its trial.
    SessionOptions options_for(const Step& step, const Stage& stage,
                               const Overrides& overrides) const;
    static void answer(const Step& step, int rating);

private:
    void enrol(const std::filesystem::path& results);
    void resume();
    std::optional<Step> next_in(const Trial& trial, std::size_t position, bool asks) const;

    const Study* study_;
    std::string code_;
    std::filesystem::path folder_;
    std::size_t number_ = 0;
    std::vector<const Trial*> order_;
};

}  // namespace malecon
