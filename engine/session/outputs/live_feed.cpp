#include "live_feed.hpp"

#include <fmt/format.h>
#include <malecon/engine/error.hpp>
#include <nlohmann/json.hpp>

#include <charconv>
#include <chrono>

#include "columns.hpp"

namespace malecon {
namespace {

using Json = nlohmann::ordered_json;

Json message_of(std::string_view type, Tick tick) {
    const std::chrono::duration<double> since_1970 =
        std::chrono::system_clock::now().time_since_epoch();
    return {{"type", type},
            {"tick", tick},
            {"time_s", static_cast<double>(tick) / ticks_per_second},
            {"unix_s", since_1970.count()}};
}

std::string datagram_of(const Json& message) {
    return message.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

LiveFeed::LiveFeed(const std::string& address, std::map<std::string, std::string> labels)
    : labels_(std::move(labels)) {
    const auto refuse = [&](std::string_view cause) {
        throw InputError(
            fmt::format("Nothing can be sent to {}: {}. Give HOST:PORT, such as 127.0.0.1:5005.",
                        address, cause));
    };
    const std::size_t colon = address.rfind(':');
    const std::string port = colon == std::string::npos ? "" : address.substr(colon + 1);
    std::uint16_t number = 0;
    if (std::from_chars(port.data(), port.data() + port.size(), number).ptr !=
            port.data() + port.size() ||
        number == 0)
        refuse("it has no port from 1 to 65535");
    std::string host = address.substr(0, colon);
    std::erase_if(host, [](char letter) { return letter == '[' || letter == ']'; });  // of IPv6

    try {
        sender_.emplace(host, port);
    } catch (const std::runtime_error& error) {
        refuse(error.what());
    }
}

void LiveFeed::add(const TickRecord& record) {
    if (!std::exchange(now_, record.frame.tick)) mark("start");
    auto hazard = record.measures.hazards_seen.begin();
    for (const DriverEvent event : record.measures.events)
        mark(event_names.at(static_cast<std::size_t>(event)),
             event == DriverEvent::hazard_seen && hazard != record.measures.hazards_seen.end()
                 ? *hazard++
                 : "");
    if (!record.directions.marker.empty()) mark("cue", record.directions.marker);

    Json sample = message_of("sample", *now_);
    for (const auto& [name, value] : columns_of(record)) {
        Json& member = sample[name];
        if (const auto* number = std::get_if<double>(&value)) member = *number;
        if (const auto* text = std::get_if<std::string>(&value)) member = *text;
    }
    sender_->send(datagram_of(sample));
}

void LiveFeed::finish() {
    if (now_) mark("end");
}

void LiveFeed::mark(std::string_view event, const std::string& name) {
    Json marker = message_of("marker", *now_);
    marker["event"] = event;
    marker["name"] = name;
    marker["labels"] = labels_;
    sender_->send(datagram_of(marker));
}

}  // namespace malecon
