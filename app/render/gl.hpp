// OpenGL objects that free themselves, and the shader programs.
#pragma once

#include <glad/gl.h>
#include <malecon/culling/view.hpp>

#include <string>
#include <utility>

namespace malecon {

constexpr float near_plane = 0.15f;  // metres

class GlObject {
public:
    static GlObject buffer() { return {glGenBuffers, glDeleteBuffers}; }
    static GlObject vertex_array() { return {glGenVertexArrays, glDeleteVertexArrays}; }
    static GlObject query() { return {glGenQueries, glDeleteQueries}; }
    static GlObject texture() { return {glGenTextures, glDeleteTextures}; }
    static GlObject framebuffer() { return {glGenFramebuffers, glDeleteFramebuffers}; }
    static GlObject renderbuffer() { return {glGenRenderbuffers, glDeleteRenderbuffers}; }

    GlObject(GlObject&& other) noexcept
        : id_(std::exchange(other.id_, 0)), destroy_(other.destroy_) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(id_, other.id_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~GlObject() { destroy_(1, &id_); }

    GLuint id() const { return id_; }

private:
    GlObject(PFNGLGENBUFFERSPROC create, PFNGLDELETEBUFFERSPROC destroy) : destroy_(destroy) {
        create(1, &id_);
    }

    GLuint id_ = 0;
    PFNGLDELETEBUFFERSPROC destroy_;
};

/// Fills the array buffer that is bound.
template <class Item>
void upload(const std::vector<Item>& items, GLenum usage) {
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size() * sizeof(Item)),
                 items.data(), usage);
}

/// Fills a buffer with the numbers of triangles' corners, for the vertex array that is bound.
void set_corners(const GlObject& buffer, const std::vector<GLuint>& corners);
/// Draws `count` of those corners, from the `first`.
void draw_instances(int first, int count, std::size_t instances);

/// Has the 2D texture that is bound blend its texels, with no mipmaps.
void filter_linearly();

/// One input of a vertex shader. Bytes arrive as numbers from 0, or from -1, to 1.
struct Attribute {
    GLuint location;
    GLint count;
    GLenum type;
    std::size_t offset;
};

enum class Per : std::uint8_t { vertex, instance };

/// Has the vertex array that is bound read these from the array buffer that is bound.
void set_attributes(std::size_t stride, Per per, std::initializer_list<Attribute> attributes);

/// A part of the target, in pixels from its bottom left.
struct Viewport {
    glm::ivec2 corner{};
    glm::ivec2 size{};
};

/// Confines drawing to `viewport`, and sets the state for opaque solids.
void resume_drawing(const Viewport& viewport);
/// The same, and clears its depth.
void begin_drawing(const Viewport& viewport);

/// For a program in use that makes its vertices from their numbers.
void draw_without_vertices(GLenum mode, GLsizei count);
/// With a program in use whose vertex shader is screen.vert.
void fill(const Viewport& viewport, std::span<const Viewport> but_for = {});
/// The same, in only one `part` of it.
void fill_part(const Viewport& viewport, const Viewport& part);

/// While one lives, what is drawn is laid over the picture and leaves the depth as it is.
class Blending {
public:
    Blending();
    Blending(const Blending&) = delete;
    Blending& operator=(const Blending&) = delete;
    ~Blending();
};

/// The depth, from -1 to 1, of what lies `metres` straight ahead in a view.
float depth_at(const View& view, float metres);

class Program {
public:
    /// From files in shaders/, each with `defines` and shaders/world.glsl in front.
    Program(const std::string& vertex_shader, const std::string& fragment_shader,
            const std::string& defines = "");
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(id_); }

    void use() const { glUseProgram(id_); }
    /// Also sets the camera that world.glsl declares. It draws upside down, as film.hpp explains.
    void use(const View& view, bool is_mirrored = false) const;
    GLint uniform(const char* name) const { return glGetUniformLocation(id_, name); }
    /// These set a uniform of the program in use.
    void set(const char* name, float value) const { glUniform1f(uniform(name), value); }
    void set(const char* name, glm::vec2 value) const { glUniform2fv(uniform(name), 1, &value.x); }
    void set(const char* name, glm::vec3 value) const { glUniform3fv(uniform(name), 1, &value.x); }
    void set(const char* name, glm::vec4 value) const { glUniform4fv(uniform(name), 1, &value.x); }
    void set(const char* name, glm::ivec4 value) const { glUniform4iv(uniform(name), 1, &value.x); }
    void set(const char* name, int value) const { glUniform1i(uniform(name), value); }
    void set(const char* name, const glm::mat4& value) const;
    void bind(const char* sampler, GLint unit, GLenum kind, const GlObject& texture) const;

private:
    GLuint id_;
};

bool is_drawn_in_software();
/// By Mesa's software renderer, for which some shaders have a way of their own.
bool is_drawn_by_llvmpipe();

}  // namespace malecon
