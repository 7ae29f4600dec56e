#include <fmt/core.h>

#include "opening.hpp"

int main(int argc, char** argv) {
    try {
        const auto parsed = malecon::parse_command_line({argv + 1, argv + argc});
        if (const int* status = std::get_if<int>(&parsed)) return *status;
        const auto& request = std::get<malecon::Request>(parsed);
        malecon::check_outputs(request);
        const malecon::Report report = request.command(request);
        report.print(request.wants_json);
        return report.exit_status;
    } catch (const std::exception& error) {
        fmt::print(stderr, "malecon: {}\n", error.what());
        return dynamic_cast<const malecon::UsageError*>(&error) != nullptr ? malecon::bad_usage : 1;
    }
}
