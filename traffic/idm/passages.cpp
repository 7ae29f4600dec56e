// Getting from one berth to the next.
//
// Drivers who want the same ground take turns in one order, so none waits for another in a ring.
// The order is by time of arrival, with a head start for each rank: a minor road gives way, but not
// for ever.
#include "street.hpp"

namespace malecon {
namespace {

constexpr Tick head_start = to_ticks(11);   // for each rank
constexpr Tick patience = to_ticks(8);      // with a full road ahead, before trying another
constexpr Tick long_wait = to_ticks(45);    // more than one red light, after which it is overdue
constexpr Tick jam_memory = to_ticks(180);  // for which drivers shun a berth after such a wait
constexpr std::int64_t per_tick = 0x10000;  // turns, so that no two cars have the same
constexpr float notice_seconds = 7.5f;  // before arriving, at which a driver makes its intent known
constexpr float at_the_line = 2.5f;     // metres
constexpr float crawling = 2;           // metres a second

/// The first berth of a lane, past `station`, that the vehicle fits into.
Berth* berth_for(const Driver& driver, const LaneLayout& layout, float station) {
    for (Berth& berth : layout.berths)
        if (berth.from >= station && has_room_for(driver, berth, 0)) return &berth;
    return nullptr;
}

/// Seconds to cover `metres`, speeding up toward `top_speed`.
float time_to_cover(float metres, float speed, float acceleration, float top_speed) {
    const float reached =
        std::min(std::sqrt(speed * speed + 2 * acceleration * metres), std::max(top_speed, speed));
    const float rising = (reached - speed) / acceleration;
    return reached > 0 ? rising + (metres - rising * (speed + reached) / 2) / reached : 0;
}

/// One driver's attempt on its passage.
class Bid {
public:
    Bid(Street& street, Slot slot)
        : street_(street),
          slot_(slot),
          driver_(street.drivers[slot]),
          passage_(driver_.passage()),
          speed_(street.speed(slot)),
          distance_(std::max(driver_.limit() - street.nose(slot), 0.0f)),
          end_(passage_.back().start + driver_.next_berth->from) {}

    void make() {
        const bool is_first =
            !is_behind_a_hold() && is_first_in(passage_.front().ticket, driver_.berth) &&
            (!driver_.is_changing() || is_first_in(driver_.change.ticket, driver_.change.berth));
        if (!is_first && speed_ < crawling) return;
        const bool is_waiting = is_first && distance_ < at_the_line && speed_ < crawling;
        if (is_waiting && driver_.waiting_since == 0) driver_.waiting_since = street_.now;
        if (is_waiting && speed_ < 0.2f) driver_.has_stopped = true;

        arrival_ = arrival_at(driver_.limit());
        const Lane* turn = passage_.size() > 1 ? &street_.network.lane(passage_[1].lane) : nullptr;

        const auto rank = static_cast<std::int64_t>(turn != nullptr ? turn->rank : Rank::major);
        const std::int64_t since = driver_.waiting_since != 0 ? driver_.waiting_since : arrival_;
        take_turn(since - rank * head_start, is_waiting && street_.now - since > long_wait);

        if (driver_.breaks_rules()) {
            if (is_first && is_time_to_claim()) take_passage(street_, slot_, true);
            return;
        }
        if (is_waiting && is_overdue_) insist();
        if (avoids_a_jam()) return;
        if (!has_green_light() || (turn != nullptr && turn->must_stop && !driver_.has_stopped))
            return;
        if (!has_room()) {
            if (is_waiting) wait_for_room();
            return;
        }
        driver_.blocked_since = 0;
        if (is_first && is_time_to_claim() && is_free())
            take_passage(street_, slot_, false);
        else
            announce_passage();
    }

private:
    /// One who is overdue passes its turn on to whoever must move before it has room.
    void take_turn(std::int64_t time, bool is_overdue) {
        turn_ = time * per_tick + static_cast<std::int64_t>(index_of(driver_.id) % per_tick);
        is_overdue_ = is_overdue;
        const Intent& behind = driver_.berth->waiting;
        // Each step adds a little, so that a ring of waiting cars cannot keep a turn alive.
        const std::int64_t inherited = behind.turn + 4 * look_interval * per_tick;
        if (behind.expiry <= street_.now || !behind.is_overdue || inherited >= turn_) return;
        turn_ = inherited;
        is_overdue_ = true;
    }

    bool is_first_in(TicketId ticket, const Berth* berth) const {
        const TicketId ahead = street_.files[ticket].ahead;
        return ahead == TicketId::none || !street_.waits_in(street_.files[ahead], berth);
    }

    Tick arrival_at(float along) const {
        const float top_speed = street_.motions(slot_, Motions::desired_speed);
        return street_.now +
               to_ticks(time_to_cover(std::max(along - street_.nose(slot_), 0.0f), speed_,
                                      0.8f * street_.motions(slot_, Motions::pull), top_speed));
    }

    Stretch wanted_of(const Step& step) const {
        return {driver_.limit() - step.start, end_ - step.start};
    }

    /// Of the holds of others on a lane.
    template <class Test>
    bool any_hold(LaneId lane, Test test) const {
        return !street_.holds.empty() &&
               std::ranges::any_of(street_.holds.on(lane), [&](const Hold& hold) {
                   return hold.owner != driver_.id && test(hold);
               });
    }

    bool is_behind_a_hold() const {
        const Step& step = passage_.front();
        return any_hold(step.lane, [&](const Hold& hold) {
            return step.start + hold.stretch.from > street_.middle(slot_) &&
                   step.start + hold.stretch.from < driver_.limit();
        });
    }

    /// Whether something that stands in the passage, or in the berth, leaves no room behind it.
    bool is_obstructed() const {
        for (const Step& step : passage_) {
            const auto obstructs = [&](const Hold& hold) {
                if (!hold.stands() || step.start + hold.stretch.to < driver_.limit()) return false;
                float needed =
                    end_ + driver_.booking() + (hold.has_room_ahead ? driver_.booking() : 0);
                for (TicketId id = street_.files.last(step.lane); id != TicketId::none;
                     id = street_.files[id].ahead)
                    if (const Ticket& ticket = street_.files[id];
                        ticket.slot != slot_ && street_.nose(ticket) < hold.stretch.from &&
                        street_.drivers[ticket.slot].berth == driver_.next_berth)
                        needed += street_.drivers[ticket.slot].booking();
                return step.start + hold.stretch.from < needed;
            };
            if (any_hold(step.lane, obstructs)) return true;
        }
        return false;
    }

    /// Only the first light of a passage counts, since two may never be green together.
    bool has_green_light(Tick later = 0) const {
        for (const Step& step : passage_.subspan(1))
            if (const Signal signal = street_.signal_of(street_.network.lane(step.lane));
                signal.exists()) {
                const Tick arrival = arrival_at(step.start) + later;
                const bool is_far_in = step.start > driver_.limit() + 3 * at_the_line;
                return signal.light_at(is_far_in ? arrival : street_.now + later) == Light::green &&
                       signal.light_at(arrival + Signal::amber / 3) != Light::red;
            }
        return true;
    }

    /// As late as lets it go on without slowing; later still if it wants another lane first.
    bool is_time_to_claim() const {
        constexpr float last_chance = 16;  // metres
        constexpr float short_berth = 22;
        if (driver_.lanes_to_go != 0 && distance_ > last_chance) return false;
        const float sight =
            speed_ * (speed_ / (2 * Motions::slowing) + 3 * to_seconds(look_interval)) +
            2 * at_the_line;
        // A short berth that it need not stop in is wanted by the cars behind.
        const bool is_passing_through = driver_.guest == nullptr && speed_ > crawling &&
                                        driver_.berth->length() < short_berth &&
                                        distance_ > driver_.berth->length();
        return distance_ < sight || is_passing_through;
    }

    /// Calls `visit(berth)` for the berths of its passage, up to the first that is in its way: one
    /// that it is too long for and must pass through, or the last. Returns whether there is one.
    template <class Visit>
    bool find_full_berth(Visit visit) const {
        for (const Step& step : passage_)
            for (Berth& berth : street_.conflicts.of(step.lane).berths) {
                if (step.start + berth.from < driver_.limit() || step.start + berth.from > end_ ||
                    &berth == driver_.berth)
                    continue;
                visit(berth);
                if (&berth == driver_.next_berth ? !has_room_for(driver_, berth, berth.booked)
                                                 : berth.booked > 0)
                    return true;
            }
        return false;
    }

    bool has_room() const {
        constexpr float for_a_bus = 13;  // metres
        const Berth& next = *driver_.next_berth;
        const bool takes_the_last = !has_room_for(driver_, next, next.booked + for_a_bus);
        if (find_full_berth([](const Berth&) {}) ||
            (takes_the_last && must_yield(next.waiting, end_)) || is_obstructed())
            return false;
        // A queue that has been let go takes a while to move.
        const TicketId last = street_.files.last(passage_.back().lane);
        if (passage_.size() == 1 || last == TicketId::none || street_.files[last].slot == slot_)
            return true;
        const Ticket& ticket = street_.files[last];
        return street_.speed(ticket.slot) > crawling / 2 ||
               street_.nose(ticket) < driver_.next_berth->from ||
               street_.tail(ticket) > driver_.next_berth->from + driver_.length;
    }

    void reserve_berths() const {
        find_full_berth([&](Berth& berth) { announce(berth.waiting); });
    }

    /// Others could fill its next berth, or claim its way, just before every green.
    void insist() {
        constexpr Tick notice = to_ticks(10);
        constexpr Tick step = to_ticks(2);
        reserve_berths();
        driver_.berth->jammed_until = street_.now + jam_memory;
        Tick red = 0;
        while (red <= notice && !has_green_light(red)) red += step;
        if (red == 0 || red > notice || !has_room()) return;
        arrival_ += red;
        announce_passage();
    }

    /// Where every way that it tries is jammed, those who come after it shun its own berth too.
    bool avoids_a_jam() {
        constexpr int tries = 4;
        const Tick until = driver_.next_berth->jammed_until;
        if (until <= street_.now || driver_.guest != nullptr) return false;
        if (driver_.detours >= tries) {
            driver_.berth->jammed_until = std::max(driver_.berth->jammed_until, until);
            return false;
        }
        ++driver_.detours;
        plan_passage(street_, slot_);
        return true;
    }

    void wait_for_room() {
        if (street_.now - driver_.waiting_since > 2 * long_wait / 3)
            driver_.berth->jammed_until = street_.now + jam_memory;
        if (driver_.blocked_since == 0 || street_.now - driver_.blocked_since < patience)
            reserve_berths();
        try_another_way_in_time();
    }

    void try_another_way_in_time() {
        if (driver_.blocked_since == 0) driver_.blocked_since = street_.now;
        Guest* const guest = driver_.guest;
        if (street_.now - driver_.blocked_since < (guest != nullptr ? 4 * patience : patience))
            return;
        driver_.blocked_since = 0;
        if (guest != nullptr && guest->orders.roams && passage_.size() > 1) {
            guest->shunned = passage_[1].lane;
            guest->way.clear();
        }
        driver_.detours = static_cast<std::uint8_t>(driver_.detours % 200 + 1);
        plan_passage(street_, slot_);
    }

    void announce_passage() const {
        for (const Step& step : passage_) announce(street_.intents[index_of(step.lane)]);
    }

    void announce(Intent& intent) const {
        if (intent.expiry <= street_.now || turn_ <= intent.turn)
            intent = {street_.now + 2 * look_interval + 1,
                      arrival_,
                      turn_,
                      driver_.berth,
                      driver_.swings_wide(),
                      is_overdue_};
    }

    /// Whether someone whose turn comes first would reach `lane` before we are past `along`.
    bool must_yield(LaneId lane, float along) const {
        return must_yield(street_.intents[index_of(lane)], along);
    }
    bool must_yield(const Intent& intent, float along) const {
        constexpr Tick margin = to_ticks(1.5f);
        if (intent.expiry <= street_.now || intent.from == driver_.berth || intent.turn >= turn_)
            return false;
        // Were it to wait for one whose light is still red, it might lose all its own green.
        // It does so only for one who has waited far longer.
        const bool goes_first =
            is_overdue_ && intent.is_overdue && turn_ - intent.turn < long_wait * per_tick;
        return intent.arrival <
               (goes_first ? arrival_ : arrival_at(along + driver_.length)) + margin;
    }

    bool matters(const Conflict& conflict, bool other_swings_wide) const {
        return conflict.is_for_all || other_swings_wide || driver_.swings_wide();
    }

    bool is_claimed(const Conflict& conflict) const {
        constexpr float rounding = 0.01f;  // metres; a berth ends just where a conflict begins
        for (TicketId id = street_.files.last(conflict.other); id != TicketId::none;
             id = street_.files[id].ahead) {
            const Ticket& ticket = street_.files[id];
            const Driver& other = street_.drivers[ticket.slot];
            // A real car can crash, so it need not be told of a hazard that it has yet to see.
            const float until = other.breaks_rules() && driver_.is_carried()
                                    ? street_.nose(ticket)
                                    : other.limit() - ticket.start - rounding;
            // One who has drawn up behind us can get no farther, even if its tail is still out.
            const bool is_behind_us =
                other.berth == driver_.berth &&
                street_.nose(ticket.slot) > other.berth_step().start + other.berth->from;
            if (ticket.slot != slot_ && !is_behind_us && id != other.change.ticket &&
                matters(conflict, other.swings_wide()) &&
                conflict.there.overlaps({street_.tail(ticket), until}))
                return true;
        }
        return any_hold(conflict.other, [&](const Hold& hold) {
            return hold.kind != Hold::Kind::reserved && matters(conflict, false) &&
                   conflict.there.overlaps({hold.stretch.from, hold.until});
        });
    }

    /// Whether it can fall in behind the last car of a lane's file.
    bool can_follow(const Step& step) const {
        const TicketId last = street_.files.last(step.lane);
        if (last == TicketId::none || street_.files[last].slot == slot_) return true;
        const Ticket& ticket = street_.files[last];
        const float closing = std::max(speed_ - street_.speed(ticket.slot), 0.0f);
        return street_.tail(ticket) - (street_.nose(slot_) - step.start) >
               1 + closing * closing / (4 * Motions::slowing);
    }

    bool is_free() const {
        for (const Step& step : passage_) {
            if (&step != &passage_.front() &&
                (!can_follow(step) || must_yield(step.lane, step.start)))
                return false;
            // Whatever drives off along the lane can be followed.
            if (any_hold(step.lane, [&](const Hold& hold) {
                    return wanted_of(step).overlaps({hold.stretch.from, hold.until}) &&
                           (hold.speed < crawling / 2 ||
                            step.start + hold.stretch.from < street_.nose(slot_) + 1);
                }))
                return false;
            for (const Conflict& conflict : street_.conflicts.of(step.lane).conflicts)
                if (conflict.here.overlaps(wanted_of(step)) &&
                    (is_claimed(conflict) ||
                     (matters(conflict, street_.intents[index_of(conflict.other)].swings_wide) &&
                      must_yield(conflict.other, step.start + conflict.here.to))))
                    return false;
        }
        return true;
    }

    Street& street_;
    Slot slot_;
    Driver& driver_;
    std::span<const Step> passage_;
    float speed_;
    float distance_;  // from its nose to the end of its berth
    float end_;       // of the passage, along its path
    Tick arrival_ = 0;
    std::int64_t turn_ = 0;
    bool is_overdue_ = false;
};

}  // namespace

void take_passage(Street& street, Slot slot, bool is_barging) {
    Driver& driver = street.drivers[slot];
    for (const Step& step : driver.passage())
        if (Intent& intent = street.intents[index_of(step.lane)]; intent.from == driver.berth)
            intent = {};
    if (driver.next_berth->waiting.from == driver.berth) driver.next_berth->waiting = {};
    for (; driver.claimed < driver.planned; ++driver.claimed) {
        Step& step = driver.path[driver.claimed];
        const TicketId behind =
            is_barging ? street.neighbours_at(step.lane, street.middle(slot) - step.start).behind
                       : TicketId::none;
        step.ticket = street.files.join(step.lane, slot, step.start, behind);
    }
    driver.berth->release(driver.booking());
    driver.berth = std::exchange(driver.next_berth, nullptr);
    driver.berth->booked += driver.booking();
    driver.waiting_since = 0;
    driver.detours = 0;
    driver.last_stop.reset();
    driver.has_stopped = false;
    driver.has_barged = driver.has_barged || is_barging;
    plan_passage(street, slot);
}

void give_up_claim(Street& street, Slot slot) {
    Driver& driver = street.drivers[slot];
    const float stopped_at =
        street.nose(slot) + street.speed(slot) * street.speed(slot) / (2 * Motions::slowing);
    for (Berth& berth : street.conflicts.of(driver.path[0].lane).berths) {
        if (street.tail(slot) < berth.from || stopped_at > berth.to) continue;
        for (; driver.claimed > 1; --driver.claimed)
            street.files.leave(driver.path[driver.claimed - 1].ticket);
        std::exchange(driver.berth, &berth)->release(driver.booking());
        berth.booked += driver.booking();
        plan_passage(street, slot);
    }
}

void plan_passage(Street& street, Slot slot) {
    Driver& driver = street.drivers[slot];
    const Navigator navigator = street.navigator(driver);
    driver.planned = driver.claimed;
    driver.lanes_to_go = 0;
    driver.next_berth =
        berth_for(driver, street.conflicts.of(driver.berth_step().lane), driver.berth->to);
    while (driver.next_berth == nullptr && driver.planned < Driver::longest_path) {
        const Step& last = driver.path[driver.planned - 1];
        const Lane& lane = street.network.lane(last.lane);
        Step next{lane.first_exit, last.start + lane.metres(), last.route};
        if (lane.is_turn) {
            next.route.trail = street.network.trail_after(last.route.trail, last.lane);
        } else {
            const Navigator::Choice choice =
                driver.guest != nullptr ? choose_by_orders(street, driver, last, next.route)
                                        : navigator.choose(last.lane, next.route);
            next.lane = choice.turn;
            if (driver.detours > 0 && driver.guest == nullptr) {
                next.lane = navigator.any_turn(
                    last.lane, mix(street.now, index_of(driver.id) + driver.planned),
                    next.route.trail);
                next.route.itinerary = {};
            } else if (driver.planned == driver.claimed) {
                driver.lanes_to_go = static_cast<std::int8_t>(
                    street.network.lane(street.network.entries(choice.wanted).front()).from_kerb -
                    lane.from_kerb);
            }
        }
        driver.path[driver.planned++] = next;
        driver.next_berth = berth_for(driver, street.conflicts.of(next.lane), 0);
    }
    // Where its own way leads to no berth soon enough, the next look tries another.
    if (driver.next_berth == nullptr && driver.claimed == 1) driver.detours = 1;
}

void approach_passage(Street& street, Slot slot) {
    constexpr float near = 12;  // metres
    const float distance = street.drivers[slot].limit() - street.nose(slot);
    if (distance < near + street.speed(slot) * notice_seconds) Bid(street, slot).make();
}

}  // namespace malecon
