// Lines are drawn from the same triangles as faces, and must land on exactly the same depths.
invariant gl_Position;

attribute vec3 a_position;
attribute vec3 a_color;

uniform mat4 u_to_clip;
uniform vec4 u_local;        // the mesh's centre and 1 / its size: keeps derivatives within float range
uniform float u_point_size;

varying vec3 v_local;
#ifdef COLORS
varying vec3 v_color;
#endif

#ifdef TEXTURED
attribute vec2 a_uv;
uniform float u_affine;
varying vec3 v_uv;
#endif
#ifdef RIMS
attribute vec3 a_barycentric;
varying vec3 v_barycentric;
#endif
#ifdef CAMERA_CLIP
uniform mat4 u_to_camera_clip;
varying vec4 v_camera_clip;  // gl_FragCoord is only mediump
#endif

void main() {
    gl_Position = u_to_clip * vec4(a_position, 1.0);
    v_local = (a_position - u_local.xyz) * u_local.w;
#ifdef COLORS
    v_color = a_color;
#endif
#ifdef TEXTURED
    // The GPU interpolates each varying divided by w, and ES 2 cannot turn that off. A factor of w cancels it.
    v_uv = vec3(a_uv, 1.0) * mix(1.0, gl_Position.w, u_affine);
#endif
#ifdef POINTS
    gl_PointSize = u_point_size;
#endif
#ifdef RIMS
    v_barycentric = a_barycentric;
#endif
#ifdef CAMERA_CLIP
    v_camera_clip = u_to_camera_clip * vec4(a_position, 1.0);
#endif
}
