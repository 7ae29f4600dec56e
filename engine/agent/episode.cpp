#include <malecon/agent/episode.hpp>

#include <cstring>

#include "base/limits.hpp"
#include "in_sight.hpp"
#include "lidar.hpp"
#include "sight/sight_lines.hpp"
#include "top_down.hpp"
#include "trip.hpp"

namespace malecon {
namespace {

constexpr std::size_t own_floats = sizeof(Observation) / sizeof(float);
constexpr std::size_t user_floats = sizeof(SeenUser) / sizeof(float);
constexpr int largest_picture = 2048;
constexpr float longest_episode = 86'400;  // seconds

EpisodeOptions ready(EpisodeOptions options, const Stage& stage) {
    constexpr float usual_seconds = 100;
    const Sensors& sensors = options.sensors;
    options.seconds = options.seconds.value_or(stage.title() ? longest_episode : usual_seconds);
    Limits()
        .within("beams", sensors.beams, 1, 4096)
        .within("lidar_range", sensors.lidar_range, 1, longest_sensor_range, "m")
        .within("users", sensors.users, 1, 256)
        .within("picture", sensors.picture, 0, largest_picture, "pixels")
        .within("seconds", *options.seconds, 0.1f, longest_episode)
        .enforce();
    options.session.settings.sensor_range = sensors.lidar_range;
    options.session.keeps_history = true;
    return options;
}

Session begin(const Stage& stage, SessionOptions options, std::uint64_t seed) {
    options.seed = seed;
    if (!stage.title()) options.start = stage.map().start(seed);
    Session session(stage, std::move(options));
    session.tick({{.has_pedals = true}});
    return session;
}

}  // namespace

std::size_t observation_size(const Sensors& sensors) {
    return own_floats + sensors.users * user_floats + sensors.beams;
}
std::size_t picture_size(int pixels) { return std::size_t{3} * pixels * pixels; }

SessionOptions for_an_agent(const Stage& stage) {
    constexpr float usual_range = 200;  // metres
    SessionOptions options = stage.options({.seat = {.lens = {.range = usual_range}}});
    options.autopilot = false;
    options.seat.is_in_cockpit = true;
    options.settings.lists_scenery = false;
    if (stage.title()) return options;
    options.settings.algorithm.relocation = false;
    // So few cars are within that range that moving them costs less than baking what hides them.
    options.settings.car_occlusion = false;
    return options;
}

struct Episode::Past {
    Session::Snapshot session;
    Trip trip;
    const City* city;
};

struct Episode::Parts {
    Parts(Venue given_venue, EpisodeOptions given_options, std::uint64_t seed)
        : venue(std::move(given_venue)),
          options(ready(std::move(given_options), venue.stage())),
          lidar(options.sensors.beams, options.sensors.lidar_range),
          session(begin(venue.stage(), options.session, seed)),
          trip(session, ticks()) {}

    Tick ticks() const {
        return static_cast<Tick>(std::lround(*options.seconds * ticks_per_second));
    }

    void look() {
        const Sensors& sensors = options.sensors;
        vicinity.gather(venue, session, sensors.lidar_range);
        find_those_in_sight(session.city(), session.frame().views.front(), sensors.lidar_range,
                            vicinity, sensors.users, seen);
    }

    std::optional<Course::StopLine> stop_line() const {
        const float nose = session.driver().car.size().x / 2;
        const std::optional<Course::StopLine> line = trip.course().stop_line_after(nose);
        return line && line->metres - nose < Observation::farthest_line ? line : std::nullopt;
    }

    /// Nothing if it has none, or the driver could not see it.
    std::optional<Light> light_at(const Course::StopLine& line) const {
        constexpr float height = 2.5f;  // metres
        const View& view = session.frame().views.front();
        const glm::vec3 lamp =
            trip.course().pose_ahead(line.metres).position + glm::vec3(0, 0, height);
        if (!session.city().network.lane(line.turn).signal.exists() ||
            glm::distance(view.eye, lamp) > view.range ||
            !is_clear_between(session.city(), view.eye, lamp))
            return std::nullopt;
        return session.light_of(line.turn);
    }

    Observation::Lane lane() const {
        const Lane& own = trip.course().lane();
        Observation::Lane lane{trip.outcome().offset,
                               trip.heading(),
                               session.city().network.road(own.road).lane_width,
                               own.speed_limit,
                               Observation::farthest_line,
                               0,
                               0,
                               0};
        if (const std::optional<Course::StopLine> line = stop_line()) {
            lane.to_stop_line = line->metres - session.driver().car.size().x / 2;
            if (const std::optional<Light> light = light_at(*line))
                *std::array{&lane.green, &lane.amber, &lane.red}.at(index_of(*light)) = 1;
        }
        return lane;
    }

    void draw(int pixels, std::span<std::uint8_t> picture) const {
        Limits()
            .within("the picture's size", picture.size(), picture_size(pixels),
                    picture_size(pixels), "bytes")
            .enforce();
        TopDown scene{session.city(),
                      session.driver().car,
                      trip.course(),
                      seen,
                      {},
                      options.sensors.lidar_range};
        if (const std::optional<Course::StopLine> line = stop_line())
            if (const std::optional<Light> light = light_at(*line))
                scene.stop_line = {trip.course().pose_ahead(line->metres), *light};
        draw_top_down(scene, pixels, picture);
    }

    Venue venue;
    EpisodeOptions options;
    Lidar lidar;
    Session session;
    Trip trip;
    Vicinity vicinity;
    std::vector<Car> seen;
};

Episode::Episode(Venue venue, EpisodeOptions options, std::uint64_t seed)
    : parts_(std::make_unique<Parts>(std::move(venue), std::move(options), seed)) {}
Episode::Episode(Episode&&) noexcept = default;
Episode& Episode::operator=(Episode&&) noexcept = default;
Episode::~Episode() = default;

void Episode::reset(std::optional<std::uint64_t> seed) {
    parts_->session =
        begin(parts_->venue.stage(), parts_->options.session, seed.value_or(mix(this->seed(), 1)));
    parts_->trip = Trip(parts_->session, parts_->ticks());
}

void Episode::step(AgentAction action) { parts_->trip.step(parts_->session, action); }

bool Episode::is_over() const {
    return parts_->trip.outcome().terminated + parts_->trip.outcome().truncated > 0;
}

void Episode::observe(std::span<float> observation, std::span<std::uint8_t> picture) {
    const Sensors& sensors = parts_->options.sensors;
    const std::size_t size = observation_size(sensors);
    Limits().within("the observation's size", observation.size(), size, size, "floats").enforce();
    parts_->look();
    if (sensors.picture > 0) parts_->draw(sensors.picture, picture);

    const Trip& trip = parts_->trip;
    const Pose& pose = session().driver().car.pose;
    const CarFrame frame(pose);
    Observation own{trip.outcome(), trip.motion(), parts_->lane(), {}};
    for (std::size_t i = 0; i < own.route.size(); ++i)
        own.route[i] =
            frame.place_of(trip.course()
                               .pose_ahead(static_cast<float>(i + 1) * Observation::route_spacing)
                               .position);
    std::memcpy(observation.data(), &own, sizeof own);

    const std::span<float> users = observation.subspan(own_floats, sensors.users * user_floats);
    std::ranges::fill(users, 0);
    for (std::size_t i = 0; i < parts_->seen.size(); ++i) {
        const Car& user = parts_->seen[i];
        const glm::vec2 place = frame.place_of(user.pose.position);
        const glm::vec2 way = glm::clamp(frame.direction_of(user.pose.forward()), -1.0f, 1.0f);
        const SeenUser row{1,
                           place.x,
                           place.y,
                           way.x,
                           way.y,
                           user.speed,
                           user.size().x,
                           user.size().y,
                           user.look.is_person() ? 1.0f : 0.0f};
        std::memcpy(&users[i * user_floats], &row, sizeof row);
    }
    parts_->lidar.scan(pose, parts_->vicinity.boxes(), observation.last(sensors.beams));
}

void Episode::draw(int pixels, std::span<std::uint8_t> picture) {
    Limits().within("pixels", pixels, 1, largest_picture).enforce();
    parts_->look();
    parts_->draw(pixels, picture);
}

Episode::Snapshot Episode::snapshot() const {
    return std::make_shared<const Past>(
        Past{session().snapshot(), parts_->trip, &session().city()});
}

void Episode::restore(const Snapshot& snapshot) {
    if (!snapshot || snapshot->city != &session().city())
        throw InputError(
            "The snapshot was not taken in this city. Open the city once, and share it.");
    parts_->session.restore(snapshot->session);
    parts_->trip = snapshot->trip;
}

const Session& Episode::session() const { return parts_->session; }
std::uint64_t Episode::seed() const { return session().options().seed; }

}  // namespace malecon
