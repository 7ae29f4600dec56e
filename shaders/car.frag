uniform sampler2D skin;

in vec3 offset;
in vec3 place;
in vec3 colour;
in vec3 sun;
in vec3 unlit;
in vec2 uv;
out vec4 pixel;

void main() {
    float distance = length(offset);
    vec3 lit = unlit + colour * direct_light(sun, place, offset, distance);
#ifdef TEXTURED
    lit *= texture(skin, uv).rgb;
#endif
    pixel = through_air(lit, offset, distance);
}
