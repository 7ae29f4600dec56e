// The awake cars of each lane, in file. A car joins a lane's file when it claims the lane, which
// may be well before it gets there, so cars that merge follow each other from then on.
#pragma once

#include <malecon/traffic/road_network.hpp>

#include <utility>

#include "motions.hpp"

namespace malecon {

// NOLINTNEXTLINE(performance-enum-size): it numbers millions
enum class TicketId : std::uint32_t { none = 0 };

/// A car's place in one lane's file.
struct Ticket {
    Slot slot;
    float start;  // where the lane starts, along that car's path
    LaneId lane;
    TicketId ahead;
    TicketId behind;
};

class Files {
public:
    explicit Files(std::size_t lane_count) : tickets_(1), lasts_(lane_count) {}

    void reserve(std::size_t count) { tickets_.reserve(count); }
    Ticket& operator[](TicketId id) { return tickets_[index_of(id)]; }
    const Ticket& operator[](TicketId id) const { return tickets_[index_of(id)]; }
    TicketId last(LaneId lane) const { return lasts_[index_of(lane)]; }

    /// Joins in front of `behind`; if that is none, at the back.
    TicketId join(LaneId lane, Slot slot, float start, TicketId behind = TicketId::none) {
        auto id = static_cast<TicketId>(tickets_.size());
        if (spare_ == TicketId::none)
            tickets_.emplace_back();
        else
            id = std::exchange(spare_, (*this)[spare_].ahead);
        const TicketId ahead = std::exchange(link_from(lane, behind), id);
        if (ahead != TicketId::none) (*this)[ahead].behind = id;
        (*this)[id] = {slot, start, lane, ahead, behind};
        return id;
    }

    void leave(TicketId id) {
        Ticket& ticket = (*this)[id];
        link_from(ticket.lane, ticket.behind) = ticket.ahead;
        if (ticket.ahead != TicketId::none) (*this)[ticket.ahead].behind = ticket.behind;
        ticket.ahead = std::exchange(spare_, id);
    }

private:
    TicketId& link_from(LaneId lane, TicketId behind) {
        return behind == TicketId::none ? lasts_[index_of(lane)] : (*this)[behind].ahead;
    }

    std::vector<Ticket> tickets_;      // the first is never used
    TicketId spare_ = TicketId::none;  // the first of a chain
    SparseArray<TicketId> lasts_;
};

}  // namespace malecon
