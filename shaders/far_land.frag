uniform sampler2D colours;  // and in alpha, how much of it is water
uniform sampler2D normals;

in vec3 offset;
in vec2 share;
out vec4 pixel;

void main() {
    float distance = length(offset);
    vec4 own = textureLod(colours, share, 0.0);
    vec2 tilt = textureLod(normals, share, 0.0).rg;
    vec2 light = light_on_land(vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0))));
    vec3 land = own.rgb * (skylight * light.x + 0.7 * sunlight * light.y);
    pixel = vec4(aerial(mix(land, water_colour(own.rgb, offset / distance, 0.0), own.a), sky_colour(offset / distance), distance), 1.0);
}
