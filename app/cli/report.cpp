#include <set>

#include "base/output_file.hpp"
#include "base/refusal.hpp"
#include "commands.hpp"
#include "import/endings.hpp"
#include "report/page.hpp"
#include "report/tables.hpp"

namespace malecon {
namespace {

/// Each once, with all those in or under any folder.
std::vector<std::filesystem::path> recordings_among(std::span<const std::filesystem::path> given) {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& path : given) {
        if (std::error_code unheeded; !std::filesystem::is_directory(path, unheeded)) {
            files.push_back(path);
            continue;
        }
        std::set<std::filesystem::path> within;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(path))
            if (has_ending(entry, ".drive") && !entry.path().filename().string().starts_with("._"))
                within.insert(entry);
        if (within.empty()) refuse_file(path, "holds no .drive file", "Give a study's folder");
        files.insert(files.end(), within.begin(), within.end());
    }
    std::set<std::filesystem::path> met;
    std::erase_if(files, [&](const std::filesystem::path& path) {
        return !met.insert(std::filesystem::weakly_canonical(path)).second;
    });
    return files;
}

}  // namespace

Report report_on(const Request& request) {
    std::vector<DriveResults> drives;
    for (const std::filesystem::path& path : recordings_among(request.recordings))
        drives.push_back(DriveResults::of(path, request.source.map));
    if (std::error_code error; !std::filesystem::create_directories(request.output, error) && error)
        refuse_file(request.output, "cannot be made: " + error.message(), "Give -o another folder");
    const ResultTable hazards = table_of_hazards(drives);
    replace_file(request.output / "results.csv", table_of_drives(drives).csv());
    replace_file(request.output / "hazards.csv", hazards.csv());
    replace_file(request.output / "index.html", page_of(drives));

    Report report;
    report.add("drives", "Drives", drives.size());
    report.add("hazards", "Hazards", hazards.rows.size());
    report.add("page", "Page", (request.output / "index.html").string());
    return report;
}

}  // namespace malecon
