// A dome round the eye, as one strip of triangles, ring by ring from the bottom. Its colours are
// worked out at its vertices alone.
uniform float depth;
uniform float lowest;  // radians above the horizon, of the first ring; the second is on it

out vec3 colour;

const int sectors = 40;  // these two as in backdrop.cpp
const int rings = 15;

void main() {
    int ring = gl_VertexID / (2 * sectors + 2) + gl_VertexID % 2;
    float share = float(ring - 1) / float(rings - 1);
    float rise = ring == 0 ? lowest : radians(90.0) * share * (0.15 + 0.85 * share);
    float bearing = radians(360.0) * float(gl_VertexID / 2 % (sectors + 1) % sectors) / float(sectors);
    vec3 way = vec3(turn(bearing)[0] * cos(rise), sin(rise));
    colour = sky_colour(way);
    gl_Position = projection * vec4(way, 0.0);
    gl_Position.z = depth * gl_Position.w;
}
