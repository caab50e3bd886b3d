use nalgebra_glm as glm;

fn render(program: u32, vao: u32, width: u32, height: u32) {
    let projection = glm::perspective(width as f32 / height as f32, glm::quarter_pi(), 0.1, 100.0);
    let view = glm::look_at(&glm::vec3(0.0, 2.0, 5.0), &glm::vec3(0.0, 0.0, 0.0), &glm::vec3(0.0, 1.0, 0.0));
    let mut model = glm::Mat4::identity();
    model = glm::translate(&model, &glm::vec3(0.5, 0.0, 0.0));
    model = glm::rotate_y(&model, 0.6);
    let mvp = projection * view * model;
    unsafe {
        gl::Enable(gl::DEPTH_TEST);
        gl::Clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        gl::UseProgram(program);
        let location = gl::GetUniformLocation(program, b"mvp\0".as_ptr() as *const _);
        gl::UniformMatrix4fv(location, 1, gl::FALSE, mvp.as_ptr());
        gl::BindVertexArray(vao);
        gl::DrawArrays(gl::TRIANGLES, 0, 36);
    }
}
