#include "gltf.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>
#include <tiny_gltf.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <numeric>

#include "base/refusal.hpp"
#include "import/endings.hpp"

namespace malecon {
namespace {

std::string in_small_letters(std::string text) {
    std::ranges::transform(text, text.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

template <class Number>
float number_at(const unsigned char* bytes, bool is_normalised) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    return static_cast<float>(number) /
           (is_normalised ? static_cast<float>(std::numeric_limits<Number>::max()) : 1);
}

/// tinygltf parses a file, but checks few of the numbers by which its parts name each other.
class GltfReader {
public:
    explicit GltfReader(const std::filesystem::path& path) : path_(path) {
        tinygltf::TinyGLTF loader;
        std::string error;
        std::string warning;
        if (!(has_ending(path, ".glb") ? loader.LoadBinaryFromFile(&file_, &error, &warning, path)
                                       : loader.LoadASCIIFromFile(&file_, &error, &warning, path)))
            refuse_model(path,
                         error.substr(0, error.find_last_not_of(".\n", error.find('\n')) + 1));
        for (const std::string& needed : file_.extensionsRequired)
            if (needed != "KHR_mesh_quantization" && !needed.starts_with("KHR_materials"))
                refuse_model(path, fmt::format("it needs the extension {}", needed));
    }

    Gltf read() {
        for (const int root : entry(file_.scenes, std::max(file_.defaultScene, 0)).nodes)
            add_node(root, std::nullopt);
        for (const auto& [number, own] : numbers_) {
            const tinygltf::Node& node = file_.nodes[number];
            if (node.skin >= 0) bind(entry(file_.skins, node.skin), model_.nodes[own]);
            if (node.mesh < 0) continue;
            for (const tinygltf::Primitive& primitive : entry(file_.meshes, node.mesh).primitives)
                if (primitive.mode == TINYGLTF_MODE_TRIANGLES) add_piece(primitive, own);
        }
        for (const tinygltf::Animation& animation : file_.animations) add_animation(animation);
        for (const tinygltf::Image& image : file_.images) add_image(image);
        for (const tinygltf::Buffer& buffer : file_.buffers) note_file(buffer.uri);
        return std::move(model_);
    }

private:
    void expect(bool holds, const char* otherwise) const {
        if (!holds) refuse_model(path_, otherwise);
    }

    template <class Item>
    const Item& entry(const std::vector<Item>& items, int number) const {
        expect(number >= 0 && number < std::ssize(items), "it names a part that it lacks");
        return items[number];
    }

    /// Four numbers to a row. A matrix takes four rows.
    std::vector<glm::vec4> rows_of(int number) const {
        const tinygltf::Accessor& accessor = entry(file_.accessors, number);
        expect(!accessor.sparse.isSparse, "it has sparse data");
        const tinygltf::BufferView& view = entry(file_.bufferViews, accessor.bufferView);
        const std::vector<unsigned char>& bytes = entry(file_.buffers, view.buffer).data;
        const int spacing = accessor.ByteStride(view);
        expect(spacing > 0, "it has numbers of no known kind");
        const std::size_t size = tinygltf::GetComponentSizeInBytes(accessor.componentType);
        const std::size_t width = tinygltf::GetNumComponentsInType(accessor.type);
        const std::size_t first = view.byteOffset + accessor.byteOffset;
        expect(std::max({view.byteOffset, accessor.byteOffset, accessor.count}) <= bytes.size() &&
                   accessor.count > 0 &&
                   first + (accessor.count - 1) * spacing + width * size <= bytes.size(),
               "its data is cut off");
        auto* read = number_at<float>;
        switch (accessor.componentType) {
            case TINYGLTF_COMPONENT_TYPE_BYTE: read = number_at<std::int8_t>; break;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: read = number_at<std::uint8_t>; break;
            case TINYGLTF_COMPONENT_TYPE_SHORT: read = number_at<std::int16_t>; break;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: read = number_at<std::uint16_t>; break;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: read = number_at<std::uint32_t>; break;
            default: break;
        }
        std::vector<glm::vec4> rows;
        for (std::size_t i = 0; i < accessor.count; ++i)
            for (std::size_t k = 0; k < width; ++k) {
                const float value =
                    read(&bytes[first + i * spacing + k * size], accessor.normalized);
                expect(std::isfinite(value), "it has a value that is not a number");
                if (k % 4 == 0) rows.emplace_back(0);
                rows.back()[static_cast<int>(k % 4)] = value;
            }
        return rows;
    }

    void add_node(int number, std::optional<std::size_t> parent) {
        constexpr std::size_t most_nodes = 5000;
        const tinygltf::Node& given = entry(file_.nodes, number);
        const std::size_t own = model_.nodes.size();
        expect(numbers_.emplace(number, own).second, "one of its nodes has two parents");
        expect(own < most_nodes, "it has more than 5,000 nodes");
        Gltf::Node& node = model_.nodes.emplace_back();
        node.name = in_small_letters(given.name);
        node.parent = parent;
        if (given.matrix.size() == 16) node.fixed = glm::make_mat4(given.matrix.data());
        for (std::size_t i = 0;
             const auto* values : {&given.translation, &given.rotation, &given.scale}) {
            for (int k = 0; k < 4 && k < std::ssize(*values); ++k)
                node.placing[i][k] = static_cast<float>((*values)[k]);
            ++i;
        }
        for (const int child : given.children) add_node(child, own);
    }

    void bind(const tinygltf::Skin& skin, Gltf::Node& node) const {
        const bool has_matrices = skin.inverseBindMatrices >= 0;
        const std::vector<glm::vec4> rows =
            has_matrices ? rows_of(skin.inverseBindMatrices) : std::vector<glm::vec4>();
        for (const int joint : skin.joints) {
            const std::size_t at = 4 * node.joints.size();
            expect(numbers_.contains(joint) && (!has_matrices || at + 4 <= rows.size()),
                   "its skin names a joint that it lacks");
            node.joints.emplace_back(
                numbers_.at(joint),
                has_matrices ? glm::mat4(rows[at], rows[at + 1], rows[at + 2], rows[at + 3])
                             : glm::mat4(1));
        }
    }

    void add_piece(const tinygltf::Primitive& primitive, std::size_t node) {
        Gltf::Piece piece;
        piece.node = node;
        const auto attribute = [&](const char* name) {
            const auto found = primitive.attributes.find(name);
            if (found == primitive.attributes.end()) return std::vector<glm::vec4>();
            std::vector<glm::vec4> rows = rows_of(found->second);
            expect(piece.positions.empty() || rows.size() == piece.positions.size(),
                   "its vertices do not match up");
            return rows;
        };
        piece.positions = attribute("POSITION");
        if (piece.positions.empty()) return;
        piece.uvs = attribute("TEXCOORD_0");
        piece.tints = attribute("COLOR_0");
        if (const std::size_t joints = model_.nodes[node].joints.size(); joints > 0) {
            piece.joints = attribute("JOINTS_0");
            piece.weights = attribute("WEIGHTS_0");
            expect(piece.joints.size() == piece.weights.size(), "its vertices do not match up");
            for (const glm::vec4 some : piece.joints)
                expect(glm::clamp(some, 0.0f, static_cast<float>(joints - 1)) == some,
                       "a vertex names a joint that it lacks");
        }
        if (primitive.indices < 0) {
            piece.corners.resize(piece.positions.size());
            std::iota(piece.corners.begin(), piece.corners.end(), 0);
        } else {
            for (const glm::vec4 corner : rows_of(primitive.indices)) {
                expect(corner.x >= 0 && corner.x < static_cast<float>(piece.positions.size()),
                       "a face names a vertex that the file lacks");
                piece.corners.push_back(static_cast<std::uint32_t>(corner.x));
            }
        }
        piece.corners.resize(piece.corners.size() / 3 * 3);
        if (primitive.material >= 0) dress(piece, entry(file_.materials, primitive.material));
        model_.pieces.push_back(std::move(piece));
    }

    void dress(Gltf::Piece& piece, const tinygltf::Material& material) const {
        const tinygltf::PbrMetallicRoughness& surface = material.pbrMetallicRoughness;
        piece.material = in_small_letters(material.name);
        piece.colour =
            glm::pow(glm::abs(glm::make_vec3(surface.baseColorFactor.data())), glm::dvec3(1 / 2.2));
        if (surface.baseColorTexture.index < 0 || piece.uvs.empty()) return;
        const int image = entry(file_.textures, surface.baseColorTexture.index).source;
        if (const tinygltf::Image& source = entry(file_.images, image); source.image.empty())
            refuse_model(path_, fmt::format("its texture {} is missing", source.uri));
        piece.image = image;
    }

    /// A spline is followed in straight lines from key to key.
    void add_animation(const tinygltf::Animation& given) {
        constexpr std::array<std::string_view, 3> targets{"translation", "rotation", "scale"};
        Gltf::Animation animation{in_small_letters(given.name)};
        for (const tinygltf::AnimationChannel& channel : given.channels) {
            const auto* target = std::ranges::find(targets, channel.target_path);
            if (target == targets.end() || !numbers_.contains(channel.target_node)) continue;
            const tinygltf::AnimationSampler& sampler = entry(given.samplers, channel.sampler);
            const std::size_t step = sampler.interpolation == "CUBICSPLINE" ? 3 : 1;
            const std::vector<glm::vec4> times = rows_of(sampler.input);
            const std::vector<glm::vec4> values = rows_of(sampler.output);
            expect(values.size() == step * times.size() &&
                       std::ranges::is_sorted(times, {}, [](glm::vec4 time) { return time.x; }),
                   "the keys of an animation do not match up");
            Gltf::Channel& own = animation.channels.emplace_back(
                Gltf::Channel{numbers_.at(channel.target_node),
                              static_cast<std::size_t>(target - targets.begin()),
                              sampler.interpolation == "STEP",
                              {},
                              {}});
            for (std::size_t i = 0; i < times.size(); ++i) {
                own.times.push_back(times[i].x);
                own.values.push_back(values[step * i + step / 2]);
            }
            animation.seconds = std::max(animation.seconds, own.times.back());
        }
        model_.animations.push_back(std::move(animation));
    }

    /// tinygltf gives four channels, of 8 bits or of 16.
    void add_image(const tinygltf::Image& given) {
        note_file(given.uri);
        Bitmap& image = model_.images.emplace_back();
        if (given.image.empty()) return;
        image = {{given.width, given.height}, {}};
        const std::size_t step = given.bits / 8;
        for (std::size_t i = step - 1; i < given.image.size(); i += step)
            image.pixels.push_back(given.image[i]);
    }

    void note_file(const std::string& uri) {
        if (!uri.empty() && !tinygltf::IsDataURI(uri))
            model_.files.push_back(path_.parent_path() / uri);
    }

    const std::filesystem::path& path_;
    tinygltf::Model file_;
    Gltf model_;
    std::map<int, std::size_t> numbers_;  // of the scene's nodes: the file's, and ours
};

}  // namespace

Gltf Gltf::read(const std::filesystem::path& path) { return GltfReader(path).read(); }

bool is_gltf(const std::filesystem::path& path) {
    return has_ending(path, ".glb") || has_ending(path, ".gltf");
}

void refuse_model(const std::filesystem::path& path, std::string_view cause) {
    refuse_file(path, fmt::format("is not a usable model: {}", cause),
                is_gltf(path) ? "Export it again as plain glTF 2.0" : "Export it again as OBJ");
}

}  // namespace malecon
