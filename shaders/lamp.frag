in vec3 offset;
flat in vec3 colour;
out vec4 pixel;

void main() { pixel = through_air(colour, offset, length(offset)); }
