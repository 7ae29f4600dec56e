#include "base/stopwatch.hpp"
#include "commands.hpp"
#include "import/city_file/city_file.hpp"
#include "sight/baking.hpp"
#include "text/findings.hpp"
#include "text/progress_bar.hpp"
#include "town/town_file.hpp"

namespace malecon {

Report bake(const Request& request) {
    const Stopwatch stopwatch;
    check_city_file_is_writable(request.output);
    CityPlan plan = load_city(request.source.name, request.source.loading, request.source.style);
    plan.baked = {};
    const City city = build_city(plan);
    print_warnings(city.warnings);
    const SessionOptions options = request.overrides.over({});
    plan.baked = bake_roads(city, options.settings.pvs_method, options.seat.lens.range,
                            ProgressBar("Baking"));
    write_city_file(plan, request.output);

    Report report;
    report.add("cells", "Cells", road_cells(city).size());
    report.add("bytes", "Bytes", std::filesystem::file_size(request.output));
    report.add("seconds", "Seconds", stopwatch.seconds());
    return report;
}

}  // namespace malecon
