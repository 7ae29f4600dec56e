// Running the built program, and others, as a user would.
#pragma once

#include <string>
#include <vector>

namespace malecon {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    /// From the JSON on standard output, by a path such as "step_ms/mean". Both throw if it is
    /// absent.
    double number(const std::string& path) const;
    std::string text(const std::string& path) const;
};

Outcome shell(const std::string& command);
/// The same, on a virtual display of its own.
Outcome on_a_display(const std::string& command);
/// With no display.
Outcome malecon(const std::string& arguments);

struct Image {
    int width = 0;
    int height = 0;
    std::vector<unsigned> pixels;

    static Image read(const std::string& path);
    double share_unlike(const Image& other) const;
    std::size_t colour_count() const;
};

}  // namespace malecon
