#include <fmt/core.h>

#include "cli/commands.hpp"

int main(int argc, char** argv) {
    try {
        const auto parsed = malecon::parse_command_line({argv + 1, argv + argc});
        if (const int* status = std::get_if<int>(&parsed)) return *status;
        const auto& options = std::get<malecon::Options>(parsed);
        const malecon::Report report = options.command(options);
        report.print(options.json);
        return report.exit_status;
    } catch (const std::exception& error) {
        fmt::print(stderr, "malecon: {}\n", error.what());
        return 1;
    }
}
