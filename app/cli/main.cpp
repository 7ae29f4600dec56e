#include <malecon/os/os.hpp>

#include <cstdio>

#include "check_outputs.hpp"
#include "text/failure.hpp"

namespace malecon {
namespace {

/// Returns the exit status.
int carry_out(std::vector<std::string> arguments) {
    const auto parsed = parse_command_line(std::move(arguments));
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    const auto& request = std::get<Request>(parsed);
    check_outputs(request);
    const Report report = request.command(request);
    report.print(request.wants_json);
    return report.exit_status;
}

}  // namespace
}  // namespace malecon

int main(int argc, char** argv) {
    malecon::os::survive_failed_writes();
    try {
        return malecon::carry_out({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "malecon: %s\n", malecon::message_of(error));
        return dynamic_cast<const malecon::UsageError*>(&error) != nullptr ? malecon::bad_usage : 1;
    }
}
