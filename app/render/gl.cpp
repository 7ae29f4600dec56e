#include "gl.hpp"

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <fstream>

#include "window.hpp"

namespace malecon {
namespace {

constexpr float near_plane = 0.15f;  // metres

std::string source_of(const std::string& name) {
    const std::filesystem::path path = data_file("shaders") / name;
    std::ifstream file(path);
    if (!file)
        throw std::runtime_error(
            fmt::format("{} is missing. Build the program again.", path.string()));
    return {std::istreambuf_iterator<char>(file), {}};
}

void attach(GLuint program, GLenum stage, const std::string& name, const std::string& defines) {
    const std::string source =
        "#version 330 core\n" + defines + source_of("world.glsl") + "#line 1\n" + source_of(name);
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

void begin_drawing(const Viewport& viewport) {
    const auto [corner, size] = viewport;
    glViewport(corner.x, corner.y, size.x, size.y);
    glScissor(corner.x, corner.y, size.x, size.y);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDepthFunc(GL_LEQUAL);
    glClear(GL_DEPTH_BUFFER_BIT);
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
    glUniformMatrix4fv(uniform("projection"), 1, GL_FALSE,
                       glm::value_ptr(flip * view_projection(from_origin, near_plane)));
    glUniform3fv(uniform("eye"), 1, glm::value_ptr(view.eye));
    glUniform1f(uniform("per_range"), 1 / view.range);
}

bool is_drawn_in_software() {
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    for (const std::string_view software : {"llvmpipe", "softpipe", "SwiftShader", "Software"})
        if (name.find(software) != std::string_view::npos) return true;
    return false;
}

}  // namespace malecon
