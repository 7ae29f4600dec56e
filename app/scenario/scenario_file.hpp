// A scenario's TOML file, as docs/scenarios.md describes it.
#pragma once

#include <malecon/engine/city.hpp>
#include <malecon/engine/scenario.hpp>
#include <malecon/import/load.hpp>

#include "language.hpp"

namespace malecon {

/// Each reader throws InputError, with the file, the line and what was expected.
struct ScenarioFile {
    std::filesystem::path path;
    std::string text;

    static ScenarioFile read(const std::filesystem::path& path);

    /// By default, the file's name.
    Text title() const;
    /// A built-in name or a path, and how to load it.
    std::pair<std::string, LoadOptions> city() const;
    /// To be called before the city is built.
    void weigh_junctions(CityPlan& plan) const;
    Scenario scenario(const City& city) const;
};

inline const std::string& say(const Text& text) {
    return language() == Language::spanish && !text.spanish.empty() ? text.spanish : text.plain;
}

}  // namespace malecon
