in vec3 offset;
out vec4 pixel;

void main() { pixel = vec4(sky_colour(normalize(offset)), 1.0); }
