// By "glTF 2.0", 3.7.3 (skins) and 3.11 (animations).
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

#include "gltf.hpp"

namespace malecon {
namespace {

constexpr std::size_t rotation_target = 1;

glm::quat rotation_of(glm::vec4 value) {
    return glm::normalize(glm::quat(value.w, value.x, value.y, value.z));
}

glm::vec4 value_at(const Gltf::Channel& channel, float seconds) {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(channel.times, seconds) -
                                               channel.times.begin());
    if (next == 0) return channel.values.front();
    if (next == channel.times.size() || channel.is_stepped) return channel.values[next - 1];
    const float share =
        (seconds - channel.times[next - 1]) / (channel.times[next] - channel.times[next - 1]);
    const glm::vec4 from = channel.values[next - 1];
    if (channel.target != rotation_target) return glm::mix(from, channel.values[next], share);
    const glm::quat turn = glm::slerp(rotation_of(from), rotation_of(channel.values[next]), share);
    return {turn.x, turn.y, turn.z, turn.w};
}

}  // namespace

const Gltf::Animation* Gltf::animation_of(std::string_view word) const {
    const Animation* found = nullptr;
    for (const Animation& animation : animations)
        if (animation.name.find(word) != std::string::npos &&
            (found == nullptr || animation.name.size() < found->name.size()))
            found = &animation;
    return found;
}

std::vector<std::vector<glm::vec3>> Gltf::pose(const Animation* animation, float seconds) const {
    std::vector<std::array<glm::vec4, 3>> placings;
    placings.reserve(nodes.size());
    for (const Node& node : nodes) placings.push_back(node.placing);
    if (animation != nullptr)
        for (const Channel& channel : animation->channels)
            placings[channel.node][channel.target] = value_at(channel, seconds);

    std::vector<glm::mat4> places;
    for (const Node& node : nodes) {
        const auto& [shift, rotation, scale] = placings[places.size()];
        const glm::mat4 own = glm::translate(node.fixed, glm::vec3(shift)) *
                              glm::scale(glm::mat4_cast(rotation_of(rotation)), glm::vec3(scale));
        places.push_back(node.parent ? places[*node.parent] * own : own);
    }

    std::vector<std::vector<glm::vec3>> posed;
    for (const Piece& piece : pieces) {
        std::vector<glm::mat4> joints;
        for (const auto& [node, unbinding] : nodes[piece.node].joints)
            joints.push_back(places[node] * unbinding);
        std::vector<glm::vec3>& points = posed.emplace_back();
        for (std::size_t i = 0; i < piece.positions.size(); ++i) {
            const glm::vec4 rest(glm::vec3(piece.positions[i]), 1);
            glm::vec4 point = piece.joints.empty() ? places[piece.node] * rest : glm::vec4();
            for (int k = 0; k < 4 && !piece.joints.empty(); ++k)
                point += joints[static_cast<std::size_t>(piece.joints[i][k])] * rest *
                         piece.weights[i][k];
            points.emplace_back(point.z, point.x, point.y);
        }
    }
    return posed;
}

glm::vec3 Gltf::colour_at(const Piece& piece, std::uint32_t vertex) const {
    if (piece.tints.empty()) return piece.colour;
    return piece.colour * glm::pow(glm::abs(glm::vec3(piece.tints[vertex])), glm::vec3(1 / 2.2f));
}

}  // namespace malecon
