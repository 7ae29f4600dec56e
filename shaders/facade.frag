uniform sampler2DArray facades;

in vec3 offset;
in vec3 colour;
in vec2 on_wall;
flat in vec3 light;
flat in vec3 wall;
out vec4 pixel;

void main() {
    float layer = wall.x + (on_wall.y < 1.0 ? 1.0 : 0.0);
    const float sharper = -0.6;  // streets are seen at a slant, where mipmaps blur
    vec4 paint = texture(facades, vec3((on_wall + vec2(wall.z, 0.0)) / 4.0, layer), sharper);
    bool is_bare = on_wall.y > wall.y || on_wall.x <= 0.0;
    pixel = through_air(is_bare ? colour : paint.rgb * light + paint.a * colour, offset);
}
