// Gathers what glows into a picture a quarter as wide, or else blurs that along one axis.
uniform sampler2D picture;
uniform sampler2D finishes;
uniform sampler2D glow;
uniform vec2 stride;

in vec2 uv;
out vec4 pixel;

void main() {
    pixel = vec4(0.0);
#ifdef GATHER
    for (int i = 0; i < 4; ++i) {
        vec2 at = uv + (vec2(i & 1, i >> 1) * 2.0 - 1.0) / vec2(textureSize(picture, 0));
        pixel += texture(picture, at) * texture(finishes, at).g / 4.0;
    }
#else
    for (int i = -8; i <= 8; ++i) pixel += texture(glow, uv + stride * float(i)) * exp(-0.33 * abs(float(i))) / 4.4;
#endif
}
