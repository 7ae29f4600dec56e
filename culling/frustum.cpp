// Frustum culling. The planes come from the rows of the view-projection matrix, as in Gribb and
// Hartmann, "Fast Extraction of Viewing Frustum Planes from the World-View-Projection Matrix".
//
// A thing that crosses one plane may still lie outside another, so "crossing" is said only after
// all six have been tried.
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <malecon/culling/culler.hpp>
#include <malecon/culling/ground_frustum.hpp>

namespace malecon {
namespace {

constexpr float nearest_plane = 1;  // metres; it is moved back to the eye

class FrustumCuller final : public Culler {
public:
    explicit FrustumCuller(std::span<const Box> boxes) : boxes_(boxes) {
        for (const Box& box : boxes) spheres_.push_back(Sphere::around(box));
    }

    void cull(const View& view, Selection& selection) override {
        const Frustum frustum(view);
        for (std::uint32_t i = 0; i < boxes_.size(); ++i) {
            Overlap overlap = frustum.classify(spheres_[i]);
            if (overlap == Overlap::crossing) overlap = frustum.classify(boxes_[i]);
            if (selection.note(boxes_[i], overlap) != Overlap::outside)
                selection.objects.push_back(ObjectId{i});
        }
    }
    std::size_t bytes() const override { return bytes_in(spheres_); }

private:
    std::span<const Box> boxes_;
    std::vector<Sphere> spheres_;
};

}  // namespace

Frustum::Frustum(const View& view) : eye_(view.eye), range_(view.range + blend_step) {
    // In doubles, since the far plane is the difference of two rows that are nearly equal.
    const View wide = widened(view);
    const glm::dmat4 rows =
        glm::transpose(glm::perspective<double>(wide.fov_y, wide.aspect, nearest_plane,
                                                view.range + nearest_plane) *
                       glm::lookAt(glm::dvec3(), glm::dvec3(view.forward), glm::dvec3(view.up)));
    for (int i = 0; i < 6; ++i) {
        glm::dvec4 plane = rows[3] + (i % 2 == 0 ? rows[i / 2] : -rows[i / 2]);
        plane /= glm::length(glm::dvec3(plane));
        planes_[i] = {plane, static_cast<float>(plane.w) + blend_step};
    }
    planes_[4].offset += nearest_plane;
}

Overlap Frustum::classify(const Box& box) const {
    const glm::vec3 low = box.min() - eye_;
    const glm::vec3 high = box.max() - eye_;
    const glm::vec3 nearest = glm::max(glm::max(low, -high), 0.0f);
    if (glm::dot(nearest, nearest) > range_ * range_) return Overlap::outside;

    const glm::vec3 middle = (low + high) / 2.0f;
    const glm::vec3 half = high - middle;
    const glm::vec3 farthest = glm::abs(middle) + half;
    bool crosses = glm::dot(farthest, farthest) > range_ * range_;
    for (const Plane& plane : planes_) {
        const float reach = glm::dot(glm::abs(plane.normal), half);
        if (plane.distance_to(middle) < -reach) return Overlap::outside;
        crosses = crosses || plane.distance_to(middle) < reach;
    }
    return crosses ? Overlap::crossing : Overlap::inside;
}

Overlap Frustum::classify(const Sphere& sphere) const {
    const glm::vec3 centre = sphere.centre - eye_;
    float depth = range_ - glm::length(centre);  // within the nearest boundary
    for (const Plane& plane : planes_) {
        if (depth < -sphere.radius) break;
        depth = std::min(depth, plane.distance_to(centre));
    }
    if (depth < -sphere.radius) return Overlap::outside;
    return depth < sphere.radius ? Overlap::crossing : Overlap::inside;
}

std::unique_ptr<Culler> frustum_culler(std::span<const Box> boxes) {
    return std::make_unique<FrustumCuller>(boxes);
}

}  // namespace malecon
