// Fair-weather clouds. Each is a few half ellipses on one flat base, and drifts round the sky once
// an hour.
uniform float depth;
uniform float strength;  // under 1 as the weather changes

out vec3 colour;

const int clouds = 20;  // these three as in backdrop.cpp
const int puffs = 4;
const int slices = 7;

void main() {
    int triangle = gl_VertexID / 3;
    int corner = gl_VertexID % 3;
    float puff = float(triangle / slices % puffs);
    float cloud = float(triangle / (slices * puffs));
    float luck = fract(0.618 * cloud);
    float base = 0.045 + 0.36 * luck * luck;
    float size = (0.018 + 0.15 * base) * (0.7 + 0.6 * fract(0.37 * cloud));

    float angle = radians(180.0) * float(triangle % slices + corner - 1) / float(slices);
    float radius = size * (1.0 - 0.36 * abs(puff - 1.3)) * (0.8 + 0.4 * fract(0.41 * cloud + 0.73 * puff));
    vec2 place = vec2((puff - 1.5) * size, 0.0) + (corner == 0 ? vec2(0.0) : turn(angle)[0] * radius * vec2(1.5, 0.85));
    float bearing = radians(360.0) * ((cloud + fract(0.29 * cloud * cloud)) / float(clouds) + clock / 3600.0);
    vec3 way = vec3(turn(bearing) * vec2(1.0, place.x), base + place.y);

    vec3 lit = mix(0.55 * skylight + 0.48 * horizon, 0.5 * skylight + 0.6 * horizon + 0.3 * sunlight, place.y / size);
    colour = mix(sky_colour(normalize(way)), lit + 0.5 * sun_glow * max(dot(way, to_sun), 0.0), (0.55 + base) * strength);
    gl_Position = projection * vec4(way, 0.0);
    gl_Position.z = depth * gl_Position.w;
}
