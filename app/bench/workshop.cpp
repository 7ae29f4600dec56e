#include "workshop.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "base/stopwatch.hpp"

namespace malecon {

std::optional<Workshop::Outcome> Workshop::run(std::vector<std::string> words) const {
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    const std::string output = path("output");
    const std::string errors = path("errors");
    constexpr int afresh = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), afresh, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors.c_str(), afresh, 0600);
    posix_spawn_file_actions_addchdir_np(&actions, path(".").c_str());
    const Stopwatch stopwatch;
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT) return std::nullopt;

    int status = 0;
    rusage usage{};
    const bool has_failed = error != 0 || wait4(child, &status, 0, &usage) != child || status != 0;
    const double seconds = stopwatch.seconds();
    const auto text_in = [](const std::string& name) {
        std::ifstream file(name);
        return std::string(std::istreambuf_iterator<char>(file), {});
    };
    const auto seconds_in = [](const timeval& time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return Outcome{has_failed, text_in(output), text_in(errors), seconds,
                   seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime)};
}

}  // namespace malecon
