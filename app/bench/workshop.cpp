#include "workshop.hpp"

#include <malecon/os/os.hpp>

#include <fstream>

#include "base/stopwatch.hpp"

namespace malecon {

std::optional<Workshop::Outcome> Workshop::run(std::vector<std::string> words) const {
    const std::string output = path("output");
    const std::string errors = path("errors");
    const Stopwatch stopwatch;
    os::Process::End end;
    try {
        end = os::Process(std::move(words), {false, path("."), output, errors}).wait();
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::no_such_file_or_directory) return std::nullopt;
    }
    const double seconds = stopwatch.seconds();
    const auto text_in = [](const std::string& name) {
        std::ifstream file(name);
        return std::string(std::istreambuf_iterator<char>(file), {});
    };
    return Outcome{end.has_failed, text_in(output), text_in(errors), seconds, end.cpu_seconds};
}

}  // namespace malecon
