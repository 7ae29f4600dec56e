#include "charts.hpp"

#include <fmt/format.h>
#include <malecon/culling/shapes.hpp>
#include <pugixml.hpp>

#include <sstream>

#include "render/palette.hpp"
#include "text/report.hpp"

namespace malecon {
namespace {

constexpr float page_width = 880;
constexpr float margin = 24;
constexpr std::uint32_t rule = 0x2b394a;

/// What stands for a colour of the panels on white paper.
std::uint32_t on_paper(std::uint32_t rgb) {
    switch (rgb) {
        case colours::night: return 0xffffff;
        case colours::text: return colours::night;
        case colours::faint: return 0x55616e;
        case rule: return 0xdde2e8;
        default: return colours::between(rgb, 0, 0.22f);
    }
}

/// A drawing with a title and a footnote. y runs down.
class Page {
public:
    Page(float height, const std::string& title, const std::string& footnote, Theme theme)
        : theme_(theme), root_(document_.append_child("svg")) {
        set(root_, {{"xmlns", "http://www.w3.org/2000/svg"},
                    {"viewBox", fmt::format("0 0 {} {}", page_width, height)},
                    {"font-family", "Lato, sans-serif"}});
        fill({{0, 0}, {page_width, height}}, colours::night);
        write({margin, 34}, title, colours::text, "start", 18);
        write({margin, height - 14}, footnote, colours::faint, "start", 11);
    }

    void write(glm::vec2 at, const std::string& text, std::uint32_t rgb, const char* anchor,
               int size = 13) {
        set(root_.append_child("text"), {{"x", number(at.x)},
                                         {"y", number(at.y)},
                                         {"fill", paint(rgb)},
                                         {"text-anchor", anchor},
                                         {"font-size", fmt::to_string(size)}})
            .text() = text.c_str();
    }

    void fill(const Rect& rect, std::uint32_t rgb) {
        set(root_.append_child("rect"), {{"x", number(rect.min.x)},
                                         {"y", number(rect.min.y)},
                                         {"width", number(rect.size().x)},
                                         {"height", number(rect.size().y)},
                                         {"rx", "3"},
                                         {"fill", paint(rgb)}});
    }

    void stroke(const std::vector<glm::vec2>& line, std::uint32_t rgb, float width = 1,
                bool is_dashed = false) {
        std::string points;
        for (const glm::vec2 point : line)
            points += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
        set(root_.append_child("polyline"), {{"points", points},
                                             {"fill", "none"},
                                             {"stroke", paint(rgb)},
                                             {"stroke-width", number(width)},
                                             {"stroke-dasharray", is_dashed ? "6 4" : "none"}});
    }

    std::string text() const {
        std::ostringstream stream;
        document_.save(stream, "");
        return stream.str();
    }

private:
    static std::string number(float value) { return fmt::format("{:.1f}", value); }
    std::string paint(std::uint32_t rgb) const {
        return fmt::format("#{:06x}", theme_ == Theme::light ? on_paper(rgb) : rgb);
    }
    static pugi::xml_node set(pugi::xml_node node,
                              std::initializer_list<std::pair<const char*, std::string>> values) {
        for (const auto& [name, value] : values) node.append_attribute(name) = value.c_str();
        return node;
    }

    Theme theme_;
    pugi::xml_document document_;
    pugi::xml_node root_;
};

std::string power_of_ten(int exponent) {
    if (exponent >= 6) return fmt::format("{} M", std::pow(10, exponent - 6));
    if (exponent >= 3) return fmt::format("{} k", std::pow(10, exponent - 3));
    return fmt::format("{:.{}f}", std::pow(10, exponent), std::max(-exponent, 0));
}

}  // namespace

std::string LineChart::svg(const std::string& footnote, Theme theme) const {
    const Rect field{{76, 80}, {page_width - 220, 410}};
    Rect decades;
    for (const Line& line : lines)
        for (const Point& point : line.points)
            for (const double y : {point.y.least, point.y.most})
                decades.add(glm::vec2(std::log10(point.x), std::log10(y)));
    decades.min = glm::floor(decades.min);
    decades.max = glm::max(glm::ceil(decades.max), decades.min + 1.0f);
    const auto at = [&](double x, double y) {
        const glm::vec2 share =
            (glm::vec2(std::log10(x), std::log10(y)) - decades.min) / decades.size();
        return field.min + glm::vec2(share.x, 1 - share.y) * field.size();
    };

    Page page(490, title, footnote, theme);
    page.write({margin, 64}, y_label, colours::faint, "start");
    page.write({field.centre().x, field.max.y + 40}, x_label, colours::faint, "middle");
    for (auto i = static_cast<int>(decades.min.x); i <= static_cast<int>(decades.max.x); ++i) {
        const float x = at(std::pow(10, i), 1).x;
        page.stroke({{x, field.min.y}, {x, field.max.y}}, rule);
        page.write({x, field.max.y + 20}, power_of_ten(i), colours::faint, "middle");
    }
    for (auto i = static_cast<int>(decades.min.y); i <= static_cast<int>(decades.max.y); ++i) {
        const float y = at(1, std::pow(10, i)).y;
        page.stroke({{field.min.x, y}, {field.max.x, y}}, rule);
        page.write({field.min.x - 10, y + 4}, power_of_ten(i), colours::faint, "end");
    }

    glm::vec2 key{field.max.x + margin, field.min.y + 8};
    for (const Line& line : lines) {
        std::vector<glm::vec2> path;
        for (const auto& [x, y] : line.points) {
            path.push_back(at(x, y.mean));
            page.fill(Rect::around(path.back(), 3), line.rgb);
            page.stroke({at(x, y.least), at(x, y.most)}, line.rgb);
        }
        page.stroke(path, line.rgb, 2, line.is_dashed);
        page.stroke({key, key + glm::vec2(26, 0)}, line.rgb, 2, line.is_dashed);
        page.write(key + glm::vec2(34, 4), line.name, colours::text, "start");
        key.y += 24;
    }
    return page.text();
}

std::string BarChart::svg(const std::string& footnote, Theme theme) const {
    constexpr float letter = 7.5f;  // wide, at most, on average
    glm::vec2 corner{2 * margin, 84};
    for (const Row& row : rows)
        corner.x = std::max(corner.x, 2 * margin + letter * static_cast<float>(row.name.size()));
    constexpr float row_height = 30;
    constexpr float room_for_figure = 56;
    const float panel_width = (page_width - corner.x) / static_cast<float>(panels.size());
    const auto middle_of = [&](std::size_t row) {
        return corner.y + row_height * (static_cast<float>(row) + 0.5f);
    };

    Page page(middle_of(rows.size()) + 30, title, footnote, theme);
    for (std::size_t i = 0; i < rows.size(); ++i)
        page.write({corner.x - 14, middle_of(i) + 4}, rows[i].name, colours::text, "end");
    for (std::size_t panel = 0; panel < panels.size(); ++panel) {
        const float left = corner.x + panel_width * static_cast<float>(panel);
        double longest = std::numeric_limits<double>::min();
        for (const Row& row : rows) longest = std::max(longest, row.values[panel].most);
        const auto x_of = [&](double value) {
            return left + static_cast<float>(value / longest) * (panel_width - room_for_figure);
        };
        page.write({left, corner.y - 12}, panels[panel], colours::faint, "start");
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Spread& value = rows[i].values[panel];
            const float y = middle_of(i);
            page.fill({{left, y - 9}, {x_of(value.mean), y + 9}}, rows[i].rgb);
            page.stroke({{x_of(value.least), y}, {x_of(value.most), y}}, colours::text);
            page.write({x_of(value.most) + 6, y + 4}, rounded(value.mean), colours::text, "start");
        }
    }
    return page.text();
}

}  // namespace malecon
