#include <malecon/engine/baking.hpp>
#include <malecon/engine/city_file.hpp>
#include <malecon/import/load.hpp>

#include "commands.hpp"
#include "measured_run.hpp"
#include "progress_bar.hpp"
#include "venue.hpp"

namespace malecon {

Report bake(const Options& options) {
    const Stopwatch stopwatch;
    check_city_file_is_writable(options.output);
    CityPlan plan = load_plan(options.city, options.loading);
    plan.baked = {};
    const City city = build_city(plan);
    print_warnings(city);
    plan.baked =
        bake_roads(city, options.settings.pvs_method, options.range, ProgressBar("Baking"));
    write_city_file(plan, options.output);

    Report report;
    report.add("cells", "Cells", road_cells(city).size());
    report.add("bytes", "Bytes", std::filesystem::file_size(options.output));
    report.add("seconds", "Seconds", stopwatch.seconds());
    return report;
}

}  // namespace malecon
