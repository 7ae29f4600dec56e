#include "commands.hpp"
#include "mesh/obj_file.hpp"
#include "opening.hpp"

namespace malecon {

Report export_scenery(const Request& request) {
    const Stage stage = open_stage(request);
    const City& city = stage.city();
    const std::uint64_t triangles = write_obj(city, request.output);

    Report report;
    report.add("objects", "Objects", city.objects.size());
    report.add("triangles", "Triangles", triangles);
    return report;
}

}  // namespace malecon
