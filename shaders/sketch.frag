in vec4 ink;
noperspective in float across;
flat in float half_width;
out vec4 pixel;

void main() { pixel = vec4(ink.rgb, ink.a * clamp(half_width - abs(across), 0.0, 1.0)); }
