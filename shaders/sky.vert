// One triangle over the whole picture, behind everything.
uniform float depth;

out vec3 offset;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    // The rows for x, y and w are the camera's axes, which spares inverting the depth.
    mat4 rows = transpose(projection);
    offset = rows[3].xyz + corner.x * rows[0].xyz / dot(rows[0].xyz, rows[0].xyz) +
             corner.y * rows[1].xyz / dot(rows[1].xyz, rows[1].xyz);
    gl_Position = vec4(corner, depth, 1.0);
}
