in vec2 on_patch;
flat in vec3 shape;
out vec4 pixel;

void main() {
    float outside = length(max(abs(on_patch) - shape.xy + 0.35, 0.0));
    pixel = vec4(0.04, 0.05, 0.1, shape.z * (1.0 - smoothstep(0.15, 0.6, outside)));
}
