#include "calls.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace malecon {
namespace {

thread_local std::array<char, 1024> message{};

MaleconStatus failed(MaleconStatus status, const std::exception& error) {
    std::snprintf(message.data(), message.size(), "%s", error.what());
    return status;
}

}  // namespace

MaleconStatus guarded(std::initializer_list<Needed> needed, const std::function<void()>& action) {
    try {
        for (const Needed& argument : needed)
            if (argument.is_null)
                throw InputError(fmt::format("The argument {} is null.", argument.name));
        action();
        return MALECON_OK;
    } catch (const InputError& error) {
        return failed(MALECON_BAD_INPUT, error);
    } catch (const std::bad_alloc& error) {
        return failed(MALECON_NO_MEMORY, error);
    } catch (const std::exception& error) {
        return failed(MALECON_FAULT, error);
    }
}

void check_size(const char* name, const void* theirs, std::size_t size, std::size_t ours,
                bool is_read) {
    constexpr std::size_t largest = 4096;
    if (size < ours || size > largest)
        throw InputError(fmt::format("The struct_size of {} is {}, and should be its sizeof, {}.",
                                     name, size, ours));
    const std::span more = std::span(static_cast<const char*>(theirs), size).subspan(ours);
    if (is_read && std::ranges::count(more, 0) != std::ssize(more))
        throw InputError(
            fmt::format("The struct_size of {} is {}, and it sets members beyond the {} bytes that "
                        "this release knows.",
                        name, size, ours));
}

const char* Texts::at(std::span<const std::string> texts, std::size_t index) {
    if (index >= texts.size()) return nullptr;
    const auto known = std::ranges::find(kept_, texts[index]);
    return (known != kept_.end() ? *known : kept_.emplace_back(texts[index])).c_str();
}

MaleconPose for_c(const Pose& pose, float speed) {
    return {{pose.position.x, pose.position.y, pose.position.z}, pose.heading, speed};
}

MaleconCar for_c(const Car& car) {
    return {static_cast<std::uint32_t>(car.id),
            for_c(car.pose, car.speed),
            {car.size().x, car.size().y, car.size().z},
            car.look.vehicle()
                .name.data(),  // NOLINT(bugprone-suspicious-stringview-data-usage): a literal
            car.look.paint,
            (car.lamps.brake ? MALECON_BRAKE_LAMP : 0) |
                (car.lamps.left ? MALECON_LEFT_INDICATOR : 0) |
                (car.lamps.right ? MALECON_RIGHT_INDICATOR : 0)};
}

void for_c(std::span<const Car> cars, std::vector<MaleconCar>& converted) {
    converted.clear();
    for (const Car& car : cars) converted.push_back(for_c(car));
}

Pose from_c(const MaleconPose& pose) { return {glm::make_vec3(pose.position), pose.heading}; }

Lamps lamps_from_c(std::uint32_t lamps) {
    return {(lamps & MALECON_BRAKE_LAMP) != 0, (lamps & MALECON_LEFT_INDICATOR) != 0,
            (lamps & MALECON_RIGHT_INDICATOR) != 0};
}

std::optional<Light> light_from_c(int light) {
    if (light < MALECON_RUNNING || light > MALECON_RED)
        throw InputError(
            fmt::format("The light is {}, and should be MALECON_GREEN, MALECON_AMBER, MALECON_RED "
                        "or MALECON_RUNNING.",
                        light));
    return light == MALECON_RUNNING ? std::nullopt : std::optional(static_cast<Light>(light));
}

std::vector<HostBody> from_c(const MaleconBody* bodies, std::size_t count) {
    if (bodies == nullptr && count > 0) throw InputError("The argument bodies is null.");
    std::vector<HostBody> converted;
    for (const MaleconBody* next = bodies; converted.size() < count;) {
        const MaleconBody& body = taken("a body", next);
        converted.push_back({body.id, from_c(body.pose), glm::make_vec3(body.size), body.pose.speed,
                             body.curvature, lamps_from_c(body.lamps), body.is_obstacle != 0});
        next = reinterpret_cast<const MaleconBody*>(reinterpret_cast<const char*>(next) +
                                                    body.struct_size);
    }
    return converted;
}

SessionOptions from_c(const MaleconOptions* given, const Stage& stage) {
    const MaleconOptions& theirs = taken("options", given);
    SessionOptions options = stage.options();
    options.seed = theirs.seed;
    options.settings.cars = theirs.cars;
    options.settings.people = theirs.people;
    options.settings.algorithm = {theirs.tbv != 0, theirs.relocation != 0};
    options.settings.sensor_range = theirs.sensor_range;
    options.seat.lens.range = theirs.range;
    options.seat.lens.aspect = theirs.aspect;
    options.seat.is_in_cockpit = theirs.is_in_cockpit != 0;
    options.keeps_history = theirs.keeps_history != 0;
    options.autopilot = theirs.autopilot != 0;
    options.measures = theirs.measures != 0;
    if (theirs.start != nullptr) options.start = from_c(*theirs.start);
    if (theirs.recording != nullptr) options.files.recording = theirs.recording;
    if (theirs.log != nullptr) options.files.log = theirs.log;
    return options;
}

}  // namespace malecon

const char* malecon_message() { return malecon::message.data(); }
