#include "check_outputs.hpp"

#include <fmt/format.h>

#include "base/output_file.hpp"
#include "commands.hpp"
#include "import/map_kind.hpp"
#include "render/models/models.hpp"
#include "session/drive_file/blocks.hpp"

namespace malecon {
namespace {

/// The kinds of file that a user could not make again.
constexpr std::string_view a_map = "a map";
constexpr std::string_view a_baked_city = "a baked city";
constexpr std::string_view a_town = "a town";
constexpr std::string_view a_scenario = "a scenario";
constexpr std::string_view a_recording = "a recording";

/// Empty if it is none of those, or is not there.
std::string_view precious_kind_of(const std::filesystem::path& path) {
    if (std::error_code error; std::filesystem::file_size(path, error) == 0 || error) return {};
    if (is_a_drive_file(path)) return a_recording;
    if (is_a_town(path)) return a_town;
    if (const std::optional<MapKind> kind = map_kind_of(path))
        return kind == MapKind::city ? a_baked_city : a_map;
    return Source::named(path).kind == Source::Kind::scenario ? a_scenario : std::string_view();
}

/// By identity, so through links of either kind; or else by name, since neither need exist yet.
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
    std::error_code unheeded;
    const auto name_of = [&](const std::filesystem::path& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path, unheeded),
                                                 unheeded);
    };
    return std::filesystem::equivalent(one, other, unheeded) ||
           (!name_of(one).empty() && name_of(one) == name_of(other));
}

std::vector<std::filesystem::path> files_read_for(const Request& request) {
    // All of it is read first, and all of it is written again.
    if (request.command == bake && map_kind_of(request.source.name) == MapKind::city) return {};
    std::vector<std::filesystem::path> files = request.source.files();
    if (!request.picture.models.empty())
        std::ranges::copy(load_models(request.picture.models).files, std::back_inserter(files));
    return files;
}

}  // namespace

void check_outputs(const Request& request) {
    struct Output {
        const char* flag;
        std::filesystem::path path;
        std::string_view kind{};
    };
    const auto& [trace, recording, log, udp] = request.overrides.files;
    std::vector<Output> outputs{
        {"--trace", trace}, {"--record", recording, a_recording}, {"--log", log}};
    if (request.command != bench && request.command != study &&
        request.command != report_on)  // whose outputs are folders
        outputs.push_back(
            {"-o", request.output, request.command == bake ? a_baked_city : std::string_view()});
    std::erase_if(outputs, [](const Output& output) { return output.path.empty(); });
    if (outputs.empty()) return;

    std::vector<std::filesystem::path> used = files_read_for(request);
    for (const Output& output : outputs) {
        const auto refuse = [&](std::string_view what) {
            throw UsageError(fmt::format("{} is {}. Give {} another path.", output.path.string(),
                                         what, output.flag));
        };
        for (const std::filesystem::path& other : used)
            if (is_same_file(output.path, other)) refuse("in use for something else");
        if (const std::string_view kind = precious_kind_of(output.path);
            !kind.empty() && kind != output.kind)
            refuse(fmt::format("{}, which would be lost", kind));
        check_is_writable(output.path);
        used.push_back(output.path);
    }
}

}  // namespace malecon
