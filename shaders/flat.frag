#include "surface.glsl"
flat in vec3 shaded;
flat in vec3 sunlit;

void main() { show(shaded + sunlit * direct_light(), 0.0, 0.0); }
