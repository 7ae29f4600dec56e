// What the calls of the C interface share: their handles, their errors, and their structs'
// meanings.
#pragma once

#include <malecon/engine/world.hpp>
#include <malecon/malecon.h>
#include <malecon/session/session.hpp>

#include <deque>
#include <variant>

struct MaleconPlan {
    /// With its roads joined.
    malecon::CityPlan whole() const;

    malecon::CityPlan city;
    std::vector<malecon::Road> roads;  // yet to be joined
};

struct MaleconCity {
    malecon::Stage stage;
};

struct MaleconSnapshot {
    std::variant<malecon::World::Snapshot, malecon::Session::Snapshot> past;
};

namespace malecon {

/// An argument that may not be null.
struct Needed {
    template <class Target>
    Needed(const char* given_name, Target* pointer)
        : name(given_name), is_null(pointer == nullptr) {}

    const char* name;
    bool is_null;
};

/// No exception may reach a caller in C.
MaleconStatus guarded(std::initializer_list<Needed> needed, const std::function<void()>& action);

/// Throws InputError unless the caller's struct, of `size`, has all the members of ours. Any more
/// must be 0 if it `is_read`.
void check_size(const char* name, const void* theirs, std::size_t size, std::size_t ours,
                bool is_read);

template <class Struct>
const Struct& taken(const char* name, const Struct* theirs) {
    check_size(name, theirs, theirs->struct_size, sizeof(Struct), true);
    return *theirs;
}

template <class Struct>
void give(const char* name, Struct* theirs, Struct ours) {
    check_size(name, theirs, theirs->struct_size, sizeof(Struct), false);
    ours.struct_size = theirs->struct_size;
    *theirs = ours;
}

/// Ids are numbers to C.
template <class Ids>
const std::uint32_t* numbers_of(const Ids& ids) {
    static_assert(sizeof ids[0] == sizeof(std::uint32_t));
    return reinterpret_cast<const std::uint32_t*>(ids.data());
}

template <class Subject>
const typename Subject::Snapshot& past_in(const MaleconSnapshot& snapshot) {
    const auto* past = std::get_if<typename Subject::Snapshot>(&snapshot.past);
    if (past == nullptr)
        throw InputError("A world cannot restore a session's snapshot, nor a session a world's.");
    return *past;
}

/// Keeps each text for as long as it lasts itself, wherever it came from.
class Texts {
public:
    /// Null past the last.
    const char* at(std::span<const std::string> texts, std::size_t index);

private:
    std::deque<std::string> kept_;
};

MaleconPose for_c(const Pose& pose, float speed = 0);
MaleconCar for_c(const Car& car);
void for_c(std::span<const Car> cars, std::vector<MaleconCar>& converted);
Pose from_c(const MaleconPose& pose);
Lamps lamps_from_c(std::uint32_t lamps);
std::optional<Light> light_from_c(int light);
std::vector<HostBody> from_c(const MaleconBody* bodies, std::size_t count);
/// Over those of the stage.
SessionOptions from_c(const MaleconOptions* given, const Stage& stage);

}  // namespace malecon
