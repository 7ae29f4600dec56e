#include "debrief.hpp"

namespace malecon {

Debrief::Debrief(const Session& session, const std::filesystem::path& recording)
    : results_(DriveResults::of(session)) {
    const std::vector<Reaction>& reactions = results_.assessment.reactions;
    if (reactions.empty() || !reactions.front().seen) return;
    const Stage stage =
        session.stage().is_recording() ? session.stage() : session.stage().replaying(recording);
    replay_.emplace(stage, stage.options({.seat = session.options().seat}));
    replay_->pace = 0.5;
    choose(0, false);
}

void Debrief::choose(std::size_t reaction, bool is_from_above) {
    constexpr Tick around = to_ticks(2.5f);
    const Reaction& one = results_.assessment.reactions.at(reaction);
    chosen_ = reaction;
    is_from_above_ = is_from_above;
    first_ = *one.seen - std::min(*one.seen, around);
    last_ = *one.seen + around;
    ReplayOptions options;
    if (is_from_above) options.camera = ReplayOptions::Camera::above;
    if (one.first_sight.angle > 0) options.focus = one.first_sight.place;
    replay_->change(options);
    replay_->goal = first_;
    replay_->seek(std::numeric_limits<double>::infinity());
}

void Debrief::keep_repeating() {
    if (replay_ && (replay_->session().frame().tick >= last_ || replay_->has_ended()))
        replay_->goal = first_;
}

const HazardSight* Debrief::sight() const {
    if (!replay_) return nullptr;
    const std::vector<HazardSight>& sights = replay_->session().measures().hazards;
    const auto found = std::ranges::find(
        sights, results_.assessment.reactions[chosen_].first_sight.number, &HazardSight::number);
    return found == sights.end() || found->angle == 0 ? nullptr : &*found;
}

}  // namespace malecon
