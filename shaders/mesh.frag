// One of SHADED, SIDE, BACK_FACES, DEPTH, DISTANCE or COUNT picks what is written.
// RIMS keeps only the fragments along a triangle's sides, so lines are clipped, culled and
// depth-tested exactly as their faces are. Colours are premultiplied by alpha.

varying vec3 v_local;
#ifdef COLORS
varying vec3 v_color;
#else
uniform vec3 u_color;
#define v_color u_color
#endif

#ifdef TEXTURED
varying vec3 v_uv;
uniform sampler2D u_image;
uniform float u_tinted;
#endif

vec3 surface_color() {
#ifdef TEXTURED
    return texture2DProj(u_image, v_uv).rgb * mix(vec3(1.0), v_color, u_tinted);
#else
    return v_color;
#endif
}

uniform mat3 u_to_viewer;
uniform float u_lit;
uniform vec3 u_pattern;      // this tile's place in the picture, and the pattern's period

#ifdef CAMERA_CLIP
varying vec4 v_camera_clip;

float camera_depth() {
    return v_camera_clip.z / v_camera_clip.w * 0.5 + 0.5;
}
#endif

#ifdef RIMS
varying vec3 v_barycentric;
uniform float u_half_width;
uniform float u_failing_depth;

float line_coverage() {
#ifdef DERIVATIVES
    vec3 across = dFdx(v_barycentric), down = dFdy(v_barycentric);
    vec3 pixels = v_barycentric / max(sqrt(across * across + down * down), 1e-9);
#else
    vec3 pixels = v_barycentric * 60.0 * u_half_width;
#endif
    return clamp(u_half_width + 0.5 - min(pixels.x, min(pixels.y, pixels.z)), 0.0, 1.0);
}
#endif

// analysis/findings/visibility.py repeats this shading, to tell whether anything shows. Change both together.
vec3 shaded(vec3 color) {
#ifdef DERIVATIVES
    vec3 normal = cross(u_to_viewer * dFdx(v_local), u_to_viewer * dFdy(v_local));
    float facing = abs(dot(normal, vec3(-0.18, 0.3, 0.937))) / max(length(normal), 1e-18);
    return color * mix(1.0, 0.48 + 0.52 * facing, u_lit);
#else
    return color;
#endif
}

#if defined(SIDE) || defined(BACK_FACES)
uniform vec3 u_culled_color;

vec3 dotted(vec3 color) {
    vec2 cell = fract((gl_FragCoord.xy + u_pattern.xy) / u_pattern.z) - 0.5;
    return dot(cell, cell) < 0.07 ? color * 0.45 : color;
}
#endif

#ifdef SIDE
uniform vec3 u_clipped_color;
uniform vec4 u_culled_form;  // positive for the triangles that the camera culls

vec4 seen_from_the_side() {
    vec3 color = shaded(surface_color());
#ifndef RIMS
    vec3 culled = dotted(shaded(u_culled_color)), clipped = shaded(u_clipped_color);
#ifdef DERIVATIVES
    vec3 normal = cross(dFdx(v_local), dFdy(v_local)) * (gl_FrontFacing ? 1.0 : -1.0);
    if (dot(normal, u_culled_form.xyz + u_culled_form.w * v_local) > 0.0) color = culled;
#endif
    if (!all(lessThanEqual(abs(v_camera_clip.xyz), v_camera_clip.www))) {
        float stripe = fract(dot(gl_FragCoord.xy + u_pattern.xy, vec2(1.0)) / u_pattern.z);
        color = stripe < 0.3 ? clipped * 0.5 : clipped;
    }
#endif
    return vec4(color, 1.0);
}
#endif

#ifdef DEPTH
uniform float u_depth_steps; // 0 where the float's own rounding is as coarse as the buffer's
uniform vec4 u_depth_to_grey;
#endif

#ifdef DISTANCE
uniform vec4 u_local_to_fraction;
#endif

void main() {
#if defined(SIDE)
    vec4 color = seen_from_the_side();
#elif defined(BACK_FACES)
    vec3 back = dotted(shaded(u_culled_color)), front = shaded(surface_color());
    vec4 color = vec4(gl_FrontFacing ? front : back, 1.0);
#elif defined(DEPTH)
    float depth = camera_depth();
    if (u_depth_steps > 0.0) depth = floor(depth * u_depth_steps + 0.5) / u_depth_steps;
    float grey = dot(u_depth_to_grey.xy, vec2(depth, 1.0)) / dot(u_depth_to_grey.zw, vec2(depth, 1.0));
    vec4 color = vec4(vec3(grey), 1.0);
#elif defined(DISTANCE)
    // Depth cannot be read back, so 24 bits of distance go into the colour.
    float steps = floor(clamp(dot(u_local_to_fraction, vec4(v_local, 1.0)), 0.0, 1.0) * 16777215.0);
    vec4 color = vec4(mod(floor(steps / vec3(65536.0, 256.0, 1.0)), 256.0) / 255.0, 1.0);
#elif defined(COUNT)
    vec4 color = vec4(1.0 / 255.0);
#else
    vec4 color = vec4(shaded(surface_color()), 1.0);
#endif

#ifdef RIMS
    float coverage = line_coverage();
#ifndef SIDE
    // Lines pass on a tie with their face. They must not pass on a tie with the clear value.
    if (abs(camera_depth() - u_failing_depth) <= 6e-8 * abs(u_failing_depth)) discard;
#endif
#if defined(DISTANCE) || defined(DEPTH) || defined(COUNT)
    if (coverage < 0.5) discard;
#else
    if (coverage <= 0.0) discard;
    color *= coverage;
#endif
#endif
    gl_FragColor = color;
#ifdef DEPTH_OUTPUT
    DEPTH_OUTPUT = gl_FragCoord.z;
#endif
}
