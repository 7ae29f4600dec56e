// Copies a picture to a target as large or larger.
uniform sampler2D picture;

in vec2 uv;
out vec4 pixel;

#ifdef SHARP
// Catmull and Rom's cubic, in nine taps: the two middle texels of each four are taken as one.
void main() {
    vec2 size = vec2(textureSize(picture, 0));
    vec2 second = floor(uv * size - 0.5) + 0.5;
    vec2 t = uv * size - second;
    vec2 third = t * (0.5 + t * (2.0 - 1.5 * t));
    vec2 weights[3] = vec2[](t * (t * (1.0 - 0.5 * t) - 0.5), 1.0 + t * t * (1.5 * t - 2.5) + third, t * t * (0.5 * t - 0.5));
    vec2 places[3] = vec2[](second - 1.0, second + third / weights[1], second + 2.0);
    pixel = vec4(0.0);
    for (int x = 0; x < 3; ++x)
        for (int y = 0; y < 3; ++y)
            pixel += weights[x].x * weights[y].y * texture(picture, vec2(places[x].x, places[y].y) / size);
}
#else
// llvmpipe does this in whole numbers, several times as fast, if it is all that a shader does and
// the target has no depth.
void main() { pixel = texture(picture, uv); }
#endif
