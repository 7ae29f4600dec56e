// Culling by squares of the ground, as terrain is drawn: each is classed as wholly or partly in
// view, and they are walked from near to far. An object belongs to the square that holds its
// middle, and the square's box grows to hold it.
#include <malecon/culling/culler.hpp>
#include <malecon/culling/grid.hpp>

#include <algorithm>

namespace malecon {
namespace {

constexpr float square_size = 96;  // metres

class GridCuller final : public Culler {
public:
    GridCuller(std::span<const Box> boxes, const float& least_size)
        : boxes_(boxes), least_size_(least_size) {
        Rect area = Rect::around({}, 0);
        for (const Box& box : boxes) area.add(box.ground.centre());
        grid_ = Grid::covering(area, square_size);
        squares_.resize(grid_.cell_count());
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            const Rect& ground = boxes[i].ground;
            Square& square = std::max(ground.size().x, ground.size().y) > 2 * square_size
                                 ? oversize_
                                 : squares_[grid_.index_of(grid_.cell_at(ground.centre()))];
            square.box.add(boxes[i]);
            square.members.push_back({ObjectId{i}, 2 * Sphere::around(boxes[i]).radius});
        }
        for (Square& square : squares_)
            std::ranges::sort(square.members, std::greater(), &Member::size);
        std::ranges::sort(oversize_.members, std::greater(), &Member::size);
        in_view_.reserve(squares_.size() + 1);
    }

    void cull(const View& view, Selection& selection) override {
        const Frustum frustum(view);
        const auto consider = [&](const Square& square) {
            if (square.members.empty()) return;
            const Overlap overlap = selection.note(square.box, frustum.classify(square.box));
            if (overlap != Overlap::outside)
                in_view_.push_back({square.box.ground.distance_to(view.eye), overlap, &square});
        };
        in_view_.clear();
        ground_.aim(view);
        grid_.cells_in(ground_.bounds().grown(square_size)).for_each([&](Cell cell) {
            consider(squares_[grid_.index_of(cell)]);
        });
        consider(oversize_);
        std::ranges::sort(in_view_, {}, &InView::distance);

        for (const auto& [distance, overlap, square] : in_view_) {
            const float too_small = least_size_ * 2 * std::tan(view.fov_y / 2) * distance;
            for (const auto& [object, size] : square->members) {
                if (size < too_small) break;
                if (overlap == Overlap::inside)
                    selection.objects.push_back(object);
                else
                    selection.test(object, boxes_[static_cast<std::size_t>(object)], frustum);
            }
        }
    }

    std::size_t bytes() const override {
        return bytes_in(squares_) + boxes_.size() * sizeof(Member);
    }

private:
    struct Member {
        ObjectId object;
        float size;  // metres across
    };
    struct Square {
        Box box;
        std::vector<Member> members;  // largest first
    };
    struct InView {
        float distance;
        Overlap overlap;
        const Square* square;
    };

    std::span<const Box> boxes_;
    const float& least_size_;
    Grid grid_;
    std::vector<Square> squares_;
    Square oversize_;  // of those that would reach past the next square
    GroundFrustum ground_;
    std::vector<InView> in_view_;
};

}  // namespace

std::unique_ptr<Culler> grid_culler(std::span<const Box> boxes, const float& least_size) {
    return std::make_unique<GridCuller>(boxes, least_size);
}

}  // namespace malecon
