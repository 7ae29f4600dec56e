#include <arpa/inet.h>
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <malecon/session/session.hpp>
#include <unistd.h>

#include "support/scratch.hpp"

namespace malecon {
namespace {

/// On a free port of the loopback interface.
class Listener {
public:
    Listener() {
        socklen_t size = sizeof address_;
        address_.sin_family = AF_INET;
        address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        REQUIRE(bind(socket_, reinterpret_cast<sockaddr*>(&address_), size) == 0);
        getsockname(socket_, reinterpret_cast<sockaddr*>(&address_), &size);
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() { close(socket_); }

    std::string address() const { return fmt::format("127.0.0.1:{}", ntohs(address_.sin_port)); }
    /// Waits for it, for some seconds at most.
    std::string next() const {
        const timeval patience{10, 0};
        setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        std::string datagram(2000, '\0');
        datagram.resize(std::max<ssize_t>(recv(socket_, datagram.data(), datagram.size(), 0), 0));
        return datagram;
    }

private:
    int socket_ = socket(AF_INET, SOCK_DGRAM, 0);
    sockaddr_in address_{};
};

TEST_CASE("samples and markers go to the address that was given") {
    const Scratch scratch;
    const Listener listener;
    const Stage stage(scratch.write("a.toml", "city = 'grid:1'\ncue = [{ marker = 'go \"on\"' }]"));
    Session session(stage, stage.options({.files = {.udp = listener.address()},
                                          .labels = {{"participant", "P1"}}}));
    session.tick();
    CHECK(mentions(listener.next(), R"("event":"start","name":"","labels":{"participant":"P1"})"));
    CHECK(mentions(listener.next(), R"("event":"cue","name":"go \"on\"")"));
    CHECK(listener.next().starts_with(R"({"type":"sample","tick":1,)"));
    session.tick({.controls = {.throttle = 0.5f}, .presses_button = true});
    CHECK(mentions(listener.next(), R"("event":"button")"));
    CHECK(mentions(listener.next(), R"("throttle_share":0.5,)"));
    session.finish();
    CHECK(mentions(listener.next(), R"("event":"end")"));

    for (const char* address : {"127.0.0.1", "127.0.0.1:0", "127.0.0.1:70000"})
        CHECK_THROWS_AS(Session(stage, stage.options({.files = {.udp = address}})), InputError);
}

}  // namespace
}  // namespace malecon
