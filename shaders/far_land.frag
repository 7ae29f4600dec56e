uniform sampler2D colours;  // and in alpha, how much of it is water
uniform sampler2D normals;

in vec2 share;
in vec3 clear;
in vec3 veil;
in vec4 mirrored;
flat in vec3 sunward;
flat in vec3 sky;
flat in vec3 sun;
out vec4 pixel;

void main() {
    vec4 own = textureLod(colours, share, 0.0);
    vec2 tilt = textureLod(normals, share, 0.0).rg;
    vec2 light = light_on_land(vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0))), sunward);
    vec3 land = own.rgb * (sky * light.x + sun * light.y);
    vec3 water = mix(own.rgb * (sky + sun), mirrored.rgb, mirrored.a);
    pixel = vec4(mix(land, water, own.a) * clear + veil, 1.0);
}
