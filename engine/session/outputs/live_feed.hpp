// Sends the driver's measures over UDP as they are taken, one JSON object to a datagram.
// docs/studies.md describes them. It never waits: what cannot be sent at once is dropped.
#pragma once

#include <malecon/os/os.hpp>

#include <map>

#include "session/tick_record.hpp"

namespace malecon {

class LiveFeed {
public:
    /// `address` is HOST:PORT. The `labels` go with every marker. Throws InputError.
    LiveFeed(const std::string& address, std::map<std::string, std::string> labels);

    void add(const TickRecord& record);
    /// Marks the end, if there has been a start.
    void finish();

private:
    void mark(std::string_view event, const std::string& name = {});

    std::optional<os::UdpSender> sender_;
    std::map<std::string, std::string> labels_;
    std::optional<Tick> now_;
};

}  // namespace malecon
