// What a study shows between its drives.
#pragma once

#include "study/participant.hpp"

namespace malecon {

/// `code` is what has been typed so far, and `complaint` what was wrong with the last.
void show_code_page(const Study& study, std::span<char> code, const std::string& complaint);
/// It does not name the trial, which would give the condition away.
void show_trial_page(const Study& study, const std::string& code, const Participant::Step& step,
                     bool is_ready);
/// `rating` is 0 until one is chosen.
void show_question_page(const Question& question, int& rating);
void show_last_page();

}  // namespace malecon
