// A study: the drives that each participant makes, and what is asked between them. docs/studies.md
// has its file.
#pragma once

#include <malecon/session/stage.hpp>

namespace malecon {

/// Its answer is a whole number from 1 to `scale`.
struct Question {
    std::string name;
    Text text;
    int scale = 7;
    Text low;  // what the two ends mean
    Text high;
};

struct Trial {
    std::string name;
    Source source;
    Text instructions;
    std::optional<bool> has_detection_task;  // by default, as its scenario has it
};

enum class TrialOrder : std::uint8_t { latin, random, fixed };

struct Study {
    /// `shipped` is the folder of the scenarios that go by their names alone. Throws InputError.
    static Study read(const std::filesystem::path& path, const std::filesystem::path& shipped);

    Text title;
    TrialOrder order = TrialOrder::latin;
    std::optional<Trial> practice;
    std::vector<Trial> trials;        // one at least, and no two of one name
    std::vector<Question> questions;  // after each of those
};

/// Whether a TOML file has trials. Throws InputError.
bool is_a_study(const std::filesystem::path& path);

/// The places of `count` trials in the list, as participant number `number`, from 1, meets them.
std::vector<std::size_t> order_of_trials(TrialOrder order, std::size_t count, std::size_t number);

}  // namespace malecon
