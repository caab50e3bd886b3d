// Triangles that are already in clip space: guides, and textured quads.
attribute vec4 a_position;
attribute vec4 a_color;
attribute vec4 a_detail;

varying vec4 v_color;
varying vec4 v_detail;

void main() {
    gl_Position = a_position;
    v_color = a_color;
    v_detail = a_detail;
}
