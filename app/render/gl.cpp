#include "gl.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <fstream>

#include "window.hpp"

namespace malecon {
namespace {

/// With each line `#include "name"` replaced by that file.
std::string source_of(const std::string& name) {
    constexpr std::string_view include = "#include \"";
    const std::filesystem::path path = data_file("shaders") / name;
    std::ifstream file(path);
    if (!file)
        throw std::runtime_error(
            fmt::format("{} is missing. Build the program again.", path.string()));
    std::string source;
    for (std::string line; std::getline(file, line);)
        source += line.starts_with(include)
                      ? source_of(line.substr(include.size(), line.rfind('"') - include.size()))
                      : line + '\n';
    return source;
}

void attach(GLuint program, GLenum stage, const std::string& name, const std::string& defines) {
    const std::string source =
        fmt::format("#version 330 core\n{}{}{}{}",
                    stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define VARYING out\n"
                                              : "#define VARYING in\n",
                    defines, source_of("world.glsl"), source_of(name));
    const GLchar* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);  // with the program

    GLint compiled = 0;
    std::array<GLchar, 2048> log{};
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    if (compiled == 0)
        throw std::runtime_error(fmt::format("{} does not compile: {}", name, log.data()));
}

/// Appends up to four rectangles, which make up all of `whole` that is not in `hole`.
void add_outside(const Viewport& whole, const Viewport& hole, std::vector<Viewport>& parts) {
    const glm::ivec2 first = whole.corner;
    const glm::ivec2 end = first + whole.size;
    const glm::ivec2 low = glm::clamp(hole.corner, first, end);
    const glm::ivec2 high = glm::clamp(hole.corner + hole.size, first, end);
    if (low.x == high.x || low.y == high.y) return parts.push_back(whole);
    using Corners = std::pair<glm::ivec2, glm::ivec2>;
    for (const auto& [from, to] :
         {Corners{first, {end.x, low.y}}, Corners{{first.x, high.y}, end},
          Corners{{first.x, low.y}, {low.x, high.y}}, Corners{{high.x, low.y}, {end.x, high.y}}})
        if (from.x < to.x && from.y < to.y) parts.push_back({from, to - from});
}

bool is_drawn_by(std::string_view renderer) {
    return std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER)))
               .find(renderer) != std::string_view::npos;
}

}  // namespace

void filter_linearly() {
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
}

float depth_at(const View& view, float metres) {
    return (view.range + near_plane - 2 * view.range * near_plane / metres) /
           (view.range - near_plane);
}

void set_attributes(std::size_t stride, Per per, std::initializer_list<Attribute> attributes) {
    for (const auto& [location, count, type, offset] : attributes) {
        glEnableVertexAttribArray(location);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
        const auto* start = reinterpret_cast<const void*>(offset);
        glVertexAttribPointer(location, count, type, GL_TRUE, static_cast<GLsizei>(stride), start);
        glVertexAttribDivisor(location, per == Per::instance ? 1 : 0);
    }
}

void resume_drawing(const Viewport& viewport) {
    const auto [corner, size] = viewport;
    glViewport(corner.x, corner.y, size.x, size.y);
    glScissor(corner.x, corner.y, size.x, size.y);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDepthFunc(GL_LEQUAL);
    glFrontFace(GL_CCW);
}

void begin_drawing(const Viewport& viewport) {
    resume_drawing(viewport);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void set_corners(const GlObject& buffer, const std::vector<GLuint>& corners) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    upload(corners, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer.id());
}

void draw_instances(int first, int count, std::size_t instances) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    const auto* offset = reinterpret_cast<const void*>(first * sizeof(GLuint));
    glDrawElementsInstanced(GL_TRIANGLES, count, GL_UNSIGNED_INT, offset,
                            static_cast<GLsizei>(instances));
}

void draw_without_vertices(GLenum mode, GLsizei count) {
    const GlObject no_vertices = GlObject::vertex_array();
    glBindVertexArray(no_vertices.id());
    glDrawArrays(mode, 0, count);
}

void fill(const Viewport& viewport, std::span<const Viewport> but_for) {
    std::vector<Viewport> parts{viewport};
    for (const Viewport& hole : but_for)
        for (const Viewport& part : std::exchange(parts, {})) add_outside(part, hole, parts);
    for (const Viewport& part : parts) fill_part(viewport, part);
}

void fill_part(const Viewport& viewport, const Viewport& part) {
    glViewport(viewport.corner.x, viewport.corner.y, viewport.size.x, viewport.size.y);
    glScissor(part.corner.x, part.corner.y, part.size.x, part.size.y);
    glEnable(GL_SCISSOR_TEST);
    for (const GLenum test : {GL_DEPTH_TEST, GL_CULL_FACE}) glDisable(test);
    draw_without_vertices(GL_TRIANGLES, 6);
    glDisable(GL_SCISSOR_TEST);
}

Blending::Blending() {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
}

Blending::~Blending() {
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

Program::Program(const std::string& vertex_shader, const std::string& fragment_shader,
                 const std::string& defines)
    : id_(glCreateProgram()) {
    attach(id_, GL_VERTEX_SHADER, vertex_shader, defines);
    attach(id_, GL_FRAGMENT_SHADER, fragment_shader, defines);
    glLinkProgram(id_);
    GLint linked = 0;
    std::array<GLchar, 2048> log{};
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
    if (linked == 0)
        throw std::runtime_error(fmt::format("{} does not link: {}", fragment_shader, log.data()));
}

void Program::set(const char* name, const glm::mat4& value) const {
    glUniformMatrix4fv(uniform(name), 1, GL_FALSE, glm::value_ptr(value));
}

void Program::bind(const char* sampler, GLint unit, GLenum kind, const GlObject& texture) const {
    glUniform1i(uniform(sampler), unit);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(kind, texture.id());
    glActiveTexture(GL_TEXTURE0);
}

void Program::use(const View& view, bool is_mirrored) const {
    use();
    View from_origin = view;
    from_origin.eye = {};
    glm::mat4 flip(1);
    flip[0][0] = is_mirrored ? -1 : 1;
    flip[1][1] = -1;
    glFrontFace(is_mirrored ? GL_CCW : GL_CW);
    set("projection", flip * view_projection(from_origin, near_plane));
    set("eye", view.eye);
    set("per_range", 1 / view.range);
}

bool is_drawn_in_software() {
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Software"},
                               is_drawn_by);
}

bool is_drawn_by_llvmpipe() { return is_drawn_by("llvmpipe"); }

}  // namespace malecon
