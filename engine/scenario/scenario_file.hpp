// A scenario's TOML file, as docs/scenarios.md describes it.
#pragma once

#include <malecon/import/load.hpp>

#include "city/city.hpp"
#include "scenario.hpp"
#include "scenario/reading/parameters.hpp"

namespace malecon {

/// Each reader throws InputError, with the file, the line and what was expected.
struct ScenarioFile {
    std::filesystem::path path;
    std::string text;
    Levels levels{};  // those that are not to be the first

    static ScenarioFile read(const std::filesystem::path& path, Levels levels = {});

    /// Of every parameter.
    Levels condition() const;
    /// Each way of giving them all a level. It refuses more than `most`.
    std::vector<Levels> conditions(std::size_t most) const;
    /// The paths of the sounds that are files, by the names that its cues give them.
    std::map<std::string, std::filesystem::path> sounds() const;
    /// By default, the file's name.
    Text title() const;
    /// A built-in name or a path, and how to load it.
    std::pair<std::string, LoadOptions> city() const;
    /// As `load_in_style` takes it.
    std::string style() const;
    /// To be called before the city is built.
    void prepare(CityPlan& plan) const;
    Scenario scenario(const City& city) const;
    /// The same scenario with no path or comment in it, nor any other level, for a recording to
    /// hold.
    ScenarioFile without_paths() const;
};

}  // namespace malecon
