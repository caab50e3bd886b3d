use cgmath::{perspective, vec3, Deg, Matrix4};
const VERTEX: &str = r#"#version 330 core
layout(location = 0) in vec3 p;
uniform mat4 mvp;
void main() { gl_Position = mvp * vec4(p, 1.0); }"#;
const FRAGMENT: &str = "#version 330 core\nout vec4 c; void main() { c = vec4(1.0); }";
unsafe fn compile(kind: GLenum, source: &str) -> u32 {
    let shader = gl::CreateShader(kind);
    let text = CString::new(source.as_bytes()).unwrap();
    gl::ShaderSource(shader, 1, &text.as_ptr(), ptr::null());
    gl::CompileShader(shader);
    shader
}
fn main() {
    let vertices: Vec<f32> = vec![-0.5, -0.5, 0.0, 0.5, -0.5, 0.0, 0.0, 0.5, 0.0];
    let (mut vao, mut vbo) = (0, 0);
    unsafe {
        let program = gl::CreateProgram();
        gl::AttachShader(program, compile(gl::VERTEX_SHADER, VERTEX));
        gl::AttachShader(program, compile(gl::FRAGMENT_SHADER, FRAGMENT));
        gl::LinkProgram(program);
        gl::GenVertexArrays(1, &mut vao);
        gl::GenBuffers(1, &mut vbo);
        gl::BindVertexArray(vao);
        gl::BindBuffer(gl::ARRAY_BUFFER, vbo);
        let size = (vertices.len() * mem::size_of::<GLfloat>()) as GLsizeiptr;
        gl::BufferData(gl::ARRAY_BUFFER, size, &vertices[0] as *const f32 as *const c_void, gl::STATIC_DRAW);
        gl::VertexAttribPointer(0, 3, gl::FLOAT, gl::FALSE, 12, ptr::null());
        gl::EnableVertexAttribArray(0);
        gl::Clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        gl::UseProgram(program);
        let mvp = perspective(Deg(45.0), 16.0 / 9.0, 0.1, 100.0) * Matrix4::from_translation(vec3(0.0, 0.0, -3.0));
        gl::UniformMatrix4fv(gl::GetUniformLocation(program, c"mvp".as_ptr()), 1, gl::FALSE, mvp.as_ptr());
        gl::DrawArrays(gl::TRIANGLES, 0, 3);
    }
}
