// The same light as in still/rays.rs.

in vec3 offset;
in vec3 surface_normal;
// The colour, and 1 for the ground.
flat in vec4 material;

// A point, or for an orthographic lens a direction with a w of 0.
uniform vec4 eye;
uniform vec3 to_sun;
uniform vec3 night;
uniform vec2 fade;
uniform float chequer;
uniform mat4 to_shadow;
uniform float shadow_texel;
uniform highp sampler2DShadow shadows;

out vec4 color;

float sunlight(vec3 normal) {
    vec3 at = 0.5 + 0.5 * (to_shadow * vec4(offset + 2.0 * shadow_texel * normal, 1.0)).xyz;
    return at == clamp(at, 0.0, 1.0) ? texture(shadows, at) : 1.0;
}

void main() {
    vec3 to_eye = normalize(eye.xyz - eye.w * offset);
    vec3 normal = normalize(gl_FrontFacing ? surface_normal : -surface_normal);
    float sun = max(dot(normal, to_sun), 0.0) * sunlight(normal);
    float ambient = 0.26 + 0.1 * normal.y + 0.2 * max(dot(normal, to_eye), 0.0);
    vec3 light = material.rgb * (ambient + 0.62 * sun);
    if (material.a == 0.0) {
        light += 0.3 * sun * pow(max(dot(normal, normalize(to_sun + to_eye)), 0.0), 48.0);
    } else {
        vec3 square = floor(offset / chequer), lean = abs(normal);
        vec2 across = lean.x >= max(lean.y, lean.z) ? square.yz
            : lean.y >= lean.z ? square.xz : square.xy;
        float tone = 0.92 + 0.16 * mod(across.x + across.y, 2.0);
        float left = 1.0 - clamp((length(offset) - fade.x) / (fade.y - fade.x), 0.0, 1.0);
        light = mix(night, light * tone, left * left);
    }
    color = vec4(sqrt(light), 1.0);
}
