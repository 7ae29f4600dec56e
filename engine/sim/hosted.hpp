// The bodies of a program that embeds the library, as guests of the traffic.
#pragma once

#include <malecon/engine/host_body.hpp>
#include <malecon/traffic/guests.hpp>

namespace malecon {

constexpr bool is_hosted(CarId id) { return index_of(id) - first_host_id < host_id_count; }

class Hosted {
public:
    struct Member {
        HostBody body;
        Car car;  // of the model that is most like it
        bool is_new = true;
    };

    /// Replaces them all. Throws InputError, and then changes nothing.
    void set(std::span<const HostBody> bodies, Guests& guests);
    /// Says where they are on the coming tick.
    void move(Guests& guests, Tick now);
    /// By id.
    std::span<const Member> members() const { return members_; }

private:
    std::vector<Member> members_;
};

}  // namespace malecon
