// Two triangles over the whole viewport. llvmpipe fills them as one rectangle, but not a strip.
uniform vec2 inset;  // of `uv`, from each edge; past a half, it is turned over

out vec2 uv;

void main() {
    int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID];
    gl_Position = vec4(vec2(corner & 1, corner >> 1) * 2.0 - 1.0, 0.0, 1.0);
    uv = 0.5 + gl_Position.xy * (0.5 - inset);
}
