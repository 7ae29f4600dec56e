// Runs other programs for a benchmark, in a folder that goes when this does.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/temporary_folder.hpp"

namespace malecon {

class Workshop {
public:
    struct Outcome {
        bool has_failed;
        std::string output;
        std::string errors;
        double seconds;
        double cpu_seconds;  // on all cores
    };

    std::string path(std::string_view name) const { return folder_ / name; }
    /// The first word is the program, which is looked for on the PATH. Nothing if there is none.
    std::optional<Outcome> run(std::vector<std::string> words) const;

private:
    TemporaryFolder folder_;
};

}  // namespace malecon
