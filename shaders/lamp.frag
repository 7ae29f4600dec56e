#include "surface.glsl"
flat in vec4 colour;

void main() { show(colour.rgb, 0.0, colour.a); }
