// Signs and lights. Their types are those of OpenDRIVE's own catalogue, which follows Germany's,
// and a few of the United States'.
#include <fmt/format.h>

#include "xodr_plan.hpp"

namespace malecon::xodr {
namespace {

std::optional<Order::Kind> order_kind_of(pugi::xml_node signal) {
    constexpr std::array<std::string_view, 3> for_people{"1000002", "1000007", "1000013"};
    std::string type = signal.attribute("type").value();
    std::erase(type, '.');
    if (std::string_view(signal.attribute("dynamic").value()) == "yes" && type.starts_with("10000"))
        return std::ranges::count(for_people, type) > 0 ? std::nullopt
                                                        : std::optional(Order::Kind::light);
    if (type == "206" || type == "R1-1") return Order::Kind::stop;
    if (type == "205" || type == "R1-2") return Order::Kind::give_way;
    if (type == "274" || type == "R2-1") return Order::Kind::limit;
    return std::nullopt;
}

}  // namespace

Signals::Signals(const XmlFile& file) : file_(file) {
    for (const pugi::xml_node road : file.root().children("road")) {
        for (const pugi::xml_node signal : road.child("signals").children("signal"))
            signals_.emplace(signal.attribute("id").value(), signal);
        for (const pugi::xml_node reference : road.child("signals").children("signalReference"))
            ++references_[reference.attribute("id").value()];
    }
    std::vector<pugi::xml_node> controllers;
    for (const pugi::xml_node controller : file.root().children("controller"))
        controllers.push_back(controller);
    std::ranges::stable_sort(
        controllers, {}, [](pugi::xml_node one) { return one.attribute("sequence").as_uint(); });
    for (std::size_t i = 0; i < controllers.size(); ++i)
        for (const pugi::xml_node control : controllers[i].children("control"))
            phases_.emplace(control.attribute("signalId").value(), i);
}

std::vector<Order> Signals::orders_on(pugi::xml_node road, Warnings& warnings) const {
    std::vector<Order> orders;
    for (const pugi::xml_node element : road.child("signals").children()) {
        const std::string_view id = element.attribute("id").value();
        const bool is_reference = std::string_view(element.name()) == "signalReference";
        if (is_reference ? !signals_.contains(id) : std::string_view(element.name()) != "signal")
            continue;
        const pugi::xml_node signal = is_reference ? signals_.at(id) : element;
        const std::optional<Order::Kind> kind = order_kind_of(signal);
        const std::optional<float> limit =
            kind == Order::Kind::limit ? speed_in(file_, signal, "value", "km/h") : 0.0f;
        if (!kind || !limit) {
            if (!is_reference)
                warnings.count(
                    fmt::format("Signals of the type {}, not used", file_.text(signal, "type")));
            continue;
        }

        Order order{*kind, id, file_.number(element, "s"), *limit};
        if (const std::string_view way = element.attribute("orientation").value();
            way == "+" || way == "-")
            order.goes_along = way == "+";
        // One that is valid for the centre lane alone only stands there, if others refer to it.
        const std::size_t before = orders.size();
        for (const pugi::xml_node validity : element.children("validity")) {
            const int from = validity.attribute("fromLane").as_int();
            const int to = validity.attribute("toLane").as_int();
            if (from == 0 && to == 0 && !references_.contains(id)) continue;
            orders.push_back(order);
            orders.back().lanes = {std::min(from, to), std::max(from, to)};
            // RoadRunner gives a reference the lanes of one side, and an orientation that is not
            // theirs.
            if (from * static_cast<double>(to) >= 0) orders.back().goes_along.reset();
        }
        if (orders.size() == before) orders.push_back(order);
    }
    return orders;
}

std::optional<std::size_t> Signals::phase_of(std::string_view signal) const {
    const auto found = phases_.find(signal);
    return found == phases_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace malecon::xodr
