#include "region.hpp"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

namespace malecon {
namespace {

constexpr int segments_per_quarter_circle = 4;
constexpr double mitre_limit = 3;

struct Context {
    GEOSContextHandle_t handle = GEOS_init_r();
    std::string last_error;

    Context() {
        const auto remember = [](const char* message, void* error) {
            *static_cast<std::string*>(error) = message;
        };
        GEOSContext_setErrorMessageHandler_r(handle, remember, &last_error);
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { GEOS_finish_r(handle); }
};

Context& context() {
    thread_local Context instance;
    return instance;
}
GEOSContextHandle_t geos() { return context().handle; }

GEOSCoordSequence* sequence_of(std::span<const glm::vec2> points, bool closed) {
    std::vector<glm::dvec2> exact(points.begin(), points.end());
    if (closed) exact.push_back(exact.front());
    return GEOSCoordSeq_copyFromBuffer_r(geos(), &exact.front().x, exact.size(), 0, 0);
}

Ring ring_of(const GEOSGeometry* geometry, bool anticlockwise) {
    const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(geos(), geometry);
    unsigned size = 0;
    GEOSCoordSeq_getSize_r(geos(), sequence, &size);
    std::vector<glm::dvec2> exact(size);
    GEOSCoordSeq_copyToBuffer_r(geos(), sequence, &exact.front().x, 0, 0);
    Ring ring(exact.begin(), exact.end());
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    ring.pop_back();
    if ((signed_area(ring) > 0) != anticlockwise) std::ranges::reverse(ring);
    return ring;
}

/// Calls `visit` with each polygon, passing over any stray lines and points.
template <class Visit>
void for_each_polygon(const GEOSGeometry* geometry, const Visit& visit) {
    const int type = GEOSGeomTypeId_r(geos(), geometry);
    if (type == GEOS_POLYGON && GEOSisEmpty_r(geos(), geometry) == 0) visit(geometry);
    if (type != GEOS_MULTIPOLYGON && type != GEOS_GEOMETRYCOLLECTION) return;
    for (int i = 0; i < GEOSGetNumGeometries_r(geos(), geometry); ++i)
        for_each_polygon(GEOSGetGeometryN_r(geos(), geometry, i), visit);
}

/// Takes `parts` over.
GEOSGeometry* collection_of(int type, std::vector<GEOSGeometry*>& parts) {
    return GEOSGeom_createCollection_r(geos(), type, parts.data(), parts.size());
}

}  // namespace

void Region::Destroy::operator()(GEOSGeom_t* geometry) const {
    GEOSGeom_destroy_r(geos(), geometry);
}

Region::Region(GEOSGeom_t* geometry) : geometry_(geometry) {
    if (geometry == nullptr) throw std::runtime_error("GEOS: " + context().last_error);
}

Region::Region() : Region(GEOSGeom_createEmptyPolygon_r(geos())) {}

Region::Region(const Polygon& polygon) : Region() {
    if (polygon.rings.empty() || polygon.rings.front().size() < 3) return;
    std::vector<GEOSGeometry*> rings;
    for (const Ring& ring : polygon.rings)
        if (ring.size() >= 3)
            rings.push_back(GEOSGeom_createLinearRing_r(geos(), sequence_of(ring, true)));
    *this =
        Region(GEOSGeom_createPolygon_r(geos(), rings.front(), rings.data() + 1, rings.size() - 1));
    if (GEOSisValid_r(geos(), geometry_.get()) == 1) return;

    GEOSMakeValidParams* by_structure = GEOSMakeValidParams_create_r(geos());
    GEOSMakeValidParams_setMethod_r(geos(), by_structure, GEOS_MAKE_VALID_STRUCTURE);
    GEOSGeometry* repaired = GEOSMakeValidWithParams_r(geos(), geometry_.get(), by_structure);
    GEOSMakeValidParams_destroy_r(geos(), by_structure);
    *this = Region(repaired);
}

Region Region::lines(std::span<const Line> lines) {
    std::vector<GEOSGeometry*> parts;
    for (const Line& line : lines)
        if (line.size() >= 2)
            parts.push_back(GEOSGeom_createLineString_r(geos(), sequence_of(line, false)));
    return Region(collection_of(GEOS_MULTILINESTRING, parts));
}

Region Region::enclosed_by(std::span<const Line> lines) {
    const Region noded(GEOSUnaryUnion_r(geos(), Region::lines(lines).geometry_.get()));
    const Region area(GEOSBuildArea_r(geos(), noded.geometry_.get()));
    return area.grown(0);
}

Region Region::along(const Line& line, float half_width, Corners ends) {
    return Region(GEOSBufferWithStyle_r(
        geos(), lines({&line, 1}).geometry_.get(), half_width, segments_per_quarter_circle,
        ends == Corners::round ? GEOSBUF_CAP_ROUND : GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_ROUND,
        mitre_limit));
}

Region Region::union_of(std::vector<Region> regions) {
    if (regions.empty()) return {};
    std::vector<GEOSGeometry*> parts(regions.size());
    std::ranges::transform(regions, parts.begin(),
                           [](Region& part) { return part.geometry_.release(); });
    const Region all(collection_of(GEOS_GEOMETRYCOLLECTION, parts));
    return Region(GEOSUnaryUnion_r(geos(), all.geometry_.get()));
}

Region Region::operator|(const Region& other) const {
    return Region(GEOSUnion_r(geos(), geometry_.get(), other.geometry_.get()));
}

Region Region::operator&(const Region& other) const {
    Region shared(GEOSIntersection_r(geos(), geometry_.get(), other.geometry_.get()));
    const int type = GEOSGeomTypeId_r(geos(), shared.geometry_.get());
    if (type == GEOS_POLYGON || type == GEOS_MULTIPOLYGON) return shared;
    return shared.grown(0);  // without the lines and points where the two only touch
}

Region Region::operator-(const Region& other) const {
    return Region(GEOSDifference_r(geos(), geometry_.get(), other.geometry_.get()));
}

Region Region::grown(float metres, Corners corners) const {
    return Region(GEOSBufferWithStyle_r(
        geos(), geometry_.get(), metres, segments_per_quarter_circle, GEOSBUF_CAP_ROUND,
        corners == Corners::round ? GEOSBUF_JOIN_ROUND : GEOSBUF_JOIN_MITRE, mitre_limit));
}

Region Region::simplified(float metres) const {
    return Region(GEOSTopologyPreserveSimplify_r(geos(), geometry_.get(), metres));
}

bool Region::empty() const { return GEOSisEmpty_r(geos(), geometry_.get()) == 1; }

float Region::area() const {
    double area = 0;
    GEOSArea_r(geos(), geometry_.get(), &area);
    return static_cast<float>(area);
}

std::vector<Polygon> Region::polygons() const {
    std::vector<Polygon> polygons;
    for_each_polygon(geometry_.get(), [&](const GEOSGeometry* part) {
        Polygon polygon{{ring_of(GEOSGetExteriorRing_r(geos(), part), true)}};
        if (polygon.rings.front().size() < 3) return;
        for (int i = 0; i < GEOSGetNumInteriorRings_r(geos(), part); ++i)
            if (Ring hole = ring_of(GEOSGetInteriorRingN_r(geos(), part, i), false);
                hole.size() >= 3)
                polygon.rings.push_back(std::move(hole));
        polygons.push_back(std::move(polygon));
    });
    return polygons;
}

std::vector<Polygon> Region::split_by(std::span<const Line> cuts) const {
    const Region noded = Region(GEOSBoundary_r(geos(), geometry_.get())) | lines(cuts);
    const GEOSGeometry* edges = noded.geometry_.get();
    const Region faces(GEOSPolygonize_r(geos(), &edges, 1));
    std::vector<Polygon> pieces;
    for_each_polygon(faces.geometry_.get(), [&](const GEOSGeometry* face) {
        const Region inner_point(GEOSPointOnSurface_r(geos(), face));
        if (GEOSIntersects_r(geos(), geometry_.get(), inner_point.geometry_.get()) != 1) return;
        for (Polygon& piece : Region(GEOSGeom_clone_r(geos(), face)).polygons())
            pieces.push_back(std::move(piece));
    });
    return pieces;
}

std::vector<glm::vec2> Region::triangles() const {
    std::vector<glm::vec2> corners;
    for_each_polygon(geometry_.get(), [&](const GEOSGeometry* part) {
        const Region polygon(GEOSGeom_clone_r(geos(), part));
        constexpr float negligible = 1e-3f;  // square metres, and a share
        const float area = polygon.area();
        if (area < negligible) return;
        if (GEOSGeometry* found = GEOSConstrainedDelaunayTriangulation_r(geos(), part)) {
            const Region mesh(found);
            if (std::abs(mesh.area() - area) < negligible * area) {
                for (const Polygon& triangle : mesh.polygons())
                    corners.insert(corners.end(), triangle.rings[0].begin(),
                                   triangle.rings[0].end());
                return;
            }
        }
        // GEOS 3.11 fails on some valid polygons with holes. Halves have fewer holes.
        for (const Polygon& whole : polygon.polygons()) {
            Rect half = bounds_of(whole).grown(1);
            const int axis = half.size().x > half.size().y ? 0 : 1;
            half.max[axis] = half.centre()[axis];
            const Region knife(polygon_of(half));
            for (const auto& side : {(polygon & knife).triangles(), (polygon - knife).triangles()})
                corners.insert(corners.end(), side.begin(), side.end());
        }
    });
    return corners;
}

}  // namespace malecon
