// A dome round the eye, as one strip of triangles, ring by ring from the bottom. Its colours are
// worked out at its vertices alone.
uniform float depth;
uniform float lowest;  // radians above the horizon, of the first ring; the second is on it
uniform float mottling;  // by cloud

out vec3 colour;

const int sectors = 40;  // these two as in backdrop.cpp
const int rings = 15;

void main() {
    int ring = gl_VertexID / (2 * sectors + 2) + gl_VertexID % 2;
    float share = float(ring - 1) / float(rings - 1);
    float rise = ring == 0 ? lowest : radians(90.0) * share * (0.15 + 0.85 * share);
    float bearing = radians(360.0) * float(gl_VertexID / 2 % (sectors + 1) % sectors) / float(sectors);
    vec3 way = vec3(turn(bearing)[0] * cos(rise), sin(rise));
    vec2 on_cloud = way.xy / (max(way.z, 0.0) + 0.3);
    float mottle = sin(3.1 * on_cloud.x + 1.7 * sin(2.3 * on_cloud.y)) * sin(3.7 * on_cloud.y + 1.3 * sin(1.9 * on_cloud.x));
    colour = sky_colour(way) * (1.0 + mottling * mottle * smoothstep(0.0, 0.25, way.z) * 0.5);
    gl_Position = projection * vec4(way, 0.0);
    gl_Position.z = depth * gl_Position.w;
}
