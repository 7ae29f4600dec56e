in vec2 on_drop;
flat in vec4 ink;
out vec4 pixel;

// A drop shows the world upside down, so the sky is in its lower half.
void main() { pixel = ink * vec4(vec3(0.8 - 0.45 * on_drop.y), 1.0 - smoothstep(0.7, 1.0, length(on_drop))); }
