// A point, and how bright its cell is.
layout(location = 0) in vec4 corner;
layout(location = 1) in vec3 corner_normal;
// One of each for an instance. Positions are measured from the middle of the stage.
layout(location = 2) in vec4 rotation;
layout(location = 3) in vec3 position;
layout(location = 4) in vec4 paint;

uniform mat4 to_clip;

out vec3 offset;
out vec3 surface_normal;
flat out vec4 material;

vec3 turned(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
    offset = position + turned(corner.xyz);
    surface_normal = turned(corner_normal);
    material = vec4(paint.rgb * corner.w, paint.a);
    gl_Position = to_clip * vec4(offset, 1.0);
}
