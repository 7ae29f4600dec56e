uniform sampler2D words;

in vec2 uv;
flat in vec4 ink;
out vec4 pixel;

void main() { pixel = ink * texture(words, uv, -0.7); }
