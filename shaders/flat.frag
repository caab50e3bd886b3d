varying vec4 v_color;
varying vec4 v_detail;   // TEXTURED: u, v. Otherwise, in pixels: across a line, its half width, and dashes along it

#ifdef TEXTURED
uniform sampler2D u_texture;
#endif

void main() {
#ifdef TEXTURED
    gl_FragColor = texture2D(u_texture, v_detail.xy) * v_color;
#else
    float coverage = clamp(v_detail.y + 0.5 - abs(v_detail.x), 0.0, 1.0);
    gl_FragColor = v_color * coverage * step(fract(v_detail.z), 0.6);
#endif
}
