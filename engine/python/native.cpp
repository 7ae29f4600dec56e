// Episodes for Python. Arrays are made there and filled in here, through the buffer protocol, so
// nothing is copied and any NumPy will do. malecon/_native.pyi has the types.
#include <malecon/agent/episode.hpp>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <mutex>

namespace py = pybind11;

namespace malecon {
namespace {

/// The memory of an array with one row for each episode, for as long as this lasts.
template <class Item>
class Rows {
public:
    Rows(const py::buffer& array, std::size_t rows, std::size_t columns)
        : buffer_(array.request(!std::is_const_v<Item>)), columns_(columns) {
        if (buffer_.format != py::format_descriptor<std::remove_const_t<Item>>::format() ||
            PyBuffer_IsContiguous(buffer_.view(), 'C') == 0 ||
            std::cmp_not_equal(buffer_.size, rows * columns))
            throw InputError("An array has the wrong type, size or order.");
    }
    std::span<Item> operator[](std::size_t row) const {
        return {static_cast<Item*>(buffer_.ptr) + row * columns_, columns_};
    }

private:
    py::buffer_info buffer_;
    std::size_t columns_;
};

struct Snapshot {
    Episode::Snapshot past;
};

/// Its calls release the GIL, and take turns if several threads make them.
class Episodes {
public:
    Episodes(const Venue& venue, const EpisodeOptions& options, std::size_t count,
             std::size_t threads)
        : sensors_(options.sensors), threads_(threads) {
        while (episodes_.size() < count) episodes_.emplace_back(venue, options);
    }

    void reset(const std::vector<std::optional<std::uint64_t>>& seeds,
               const std::vector<bool>& chosen, const py::buffer& observations,
               const py::buffer& pictures) {
        observe_after(observations, pictures, [&](std::size_t i) {
            if (chosen.at(i)) episodes_[i].reset(seeds.at(i));
        });
    }

    void step(const py::buffer& actions, bool begins_again, const py::buffer& observations,
              const py::buffer& pictures) {
        const Rows<const float> rows(actions, episodes_.size(), 2);
        for (std::size_t i = 0; i < episodes_.size(); ++i)
            if (std::isnan(rows[i][0]) || std::isnan(rows[i][1]))
                throw InputError("Action " + std::to_string(i) +
                                 " holds nan, and should be two numbers from -1 to 1.");
        observe_after(observations, pictures, [&](std::size_t i) {
            if (begins_again && episodes_[i].is_over()) return episodes_[i].reset();
            episodes_[i].step(
                {std::clamp(rows[i][0], -1.0f, 1.0f), std::clamp(rows[i][1], -1.0f, 1.0f)});
        });
    }

    void restore(const std::vector<Snapshot>& snapshots, const py::buffer& observations,
                 const py::buffer& pictures) {
        observe_after(observations, pictures,
                      [&](std::size_t i) { episodes_[i].restore(snapshots.at(i).past); });
    }

    void draw(std::size_t index, int pixels, const py::buffer& picture) {
        const Rows<std::uint8_t> rows(picture, 1, picture_size(pixels));
        with(index, [&](Episode& episode) { episode.draw(pixels, rows[0]); });
    }

    template <class Work>
    auto with(std::size_t index, Work work) -> decltype(work(std::declval<Episode&>())) {
        const py::gil_scoped_release released;
        const std::scoped_lock lock(mutex_);
        return work(episodes_.at(index));
    }

    std::size_t size() const { return observation_size(sensors_); }

private:
    template <class Work>
    void observe_after(const py::buffer& observations, const py::buffer& pictures, Work work) {
        const Rows<float> numbers(observations, episodes_.size(), size());
        const Rows<std::uint8_t> pixels(pictures, episodes_.size(), picture_size(sensors_.picture));
        const py::gil_scoped_release released;
        const std::scoped_lock lock(mutex_);
        share_among(threads_, episodes_.size(), [&](std::size_t i) {
            work(i);
            episodes_[i].observe(numbers[i], pixels[i]);
        });
    }

    Sensors sensors_;
    std::size_t threads_;
    std::vector<Episode> episodes_;
    std::mutex mutex_;
};

Venue open_venue(const std::filesystem::path& name,
                 const std::vector<std::filesystem::path>& terrain, bool has_parked_cars,
                 const std::map<std::string, std::string>& levels) {
    Source source = Source::named(name);
    source.loading.terrain = terrain;
    source.loading.has_parked_cars = has_parked_cars;
    source.levels = levels;
    return Venue(Stage(source));
}

std::unique_ptr<Episodes> make_episodes(const Venue& venue, std::size_t count, std::size_t threads,
                                        std::optional<std::uint32_t> cars,
                                        std::optional<std::uint32_t> people,
                                        std::optional<std::pair<bool, bool>> algorithm,
                                        std::optional<float> sight_range,
                                        std::optional<float> seconds, int beams, float lidar_range,
                                        int users, int picture) {
    EpisodeOptions options{
        for_an_agent(venue.stage()), {beams, lidar_range, users, picture}, seconds};
    Settings& settings = options.session.settings;
    settings.cars = cars.value_or(settings.cars);
    settings.people = people.value_or(settings.people);
    if (algorithm) settings.algorithm = {algorithm->first, algorithm->second};
    // Relocation needs the hiding places.
    settings.car_occlusion = settings.car_occlusion || (algorithm && algorithm->second);
    options.session.seat.lens.range = sight_range.value_or(options.session.seat.lens.range);
    return std::make_unique<Episodes>(venue, options, count, threads);
}

}  // namespace
}  // namespace malecon

PYBIND11_MODULE(_native, module) {  // NOLINT
    using namespace malecon;
    using py::arg;

    py::register_exception<InputError>(module, "InputError", PyExc_ValueError);
    const py::class_<Snapshot> snapshot(module, "Snapshot");
    py::class_<Venue>(module, "Venue")
        .def(py::init([](const std::filesystem::path& name,
                         const std::vector<std::filesystem::path>& terrain, bool has_parked_cars,
                         const std::map<std::string, std::string>& levels) {
            const py::gil_scoped_release released;
            return open_venue(name, terrain, has_parked_cars, levels);
        }))
        .def_property_readonly("warnings",
                               [](const Venue& venue) {
                                   return std::vector(venue.stage().warnings().begin(),
                                                      venue.stage().warnings().end());
                               })
        .def_property_readonly("credit",
                               [](const Venue& venue) { return venue.stage().map().credit(); });
    py::class_<Episodes>(module, "Episodes")
        .def(py::init(&make_episodes), arg("venue"), arg("count"), arg("threads"), arg("cars"),
             arg("people"), arg("algorithm"), arg("sight_range"), arg("seconds"), arg("beams"),
             arg("lidar_range"), arg("users"), arg("picture"))
        .def_property_readonly("size", &Episodes::size)
        .def("reset", &Episodes::reset)
        .def("step", &Episodes::step)
        .def("restore", &Episodes::restore)
        .def("draw", &Episodes::draw)
        .def("snapshot",
             [](Episodes& all, std::size_t index) {
                 return all.with(index,
                                 [](Episode& episode) { return Snapshot{episode.snapshot()}; });
             })
        .def("save",
             [](Episodes& all, std::size_t index, const std::filesystem::path& path) {
                 all.with(index, [&](Episode& episode) { episode.session().save(path); });
             })
        .def("seed",
             [](Episodes& all, std::size_t index) {
                 return all.with(index, [](Episode& episode) { return episode.seed(); });
             })
        .def("warnings", [](Episodes& all) {
            return all.with(0, [](Episode& episode) { return episode.session().warnings(); });
        });
}
