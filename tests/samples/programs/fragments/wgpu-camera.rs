use glam::{Mat4, Vec3};
struct Camera { eye: Vec3, target: Vec3, aspect: f32, fovy: f32, znear: f32, zfar: f32 }
impl Camera {
    fn build(&self) -> Mat4 {
        let view = Mat4::look_at_rh(self.eye, self.target, Vec3::Y);
        let proj = Mat4::perspective_rh(self.fovy.to_radians(), self.aspect, self.znear, self.zfar);
        proj * view
    }
}
impl State {
    async fn new(window: &Window) -> Self {
        let size = window.inner_size();
        let camera = Camera { eye: (0.0, 1.0, 2.0).into(), target: Vec3::ZERO, aspect: size.width as f32 / size.height as f32, fovy: 45.0, znear: 0.1, zfar: 100.0 };
        Self { camera }
    }
    fn update(&mut self) {
        let u = Uniform { view_proj: self.camera.build().to_cols_array_2d() };
        self.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&[u]));
    }
    fn render(&mut self) -> Result<(), wgpu::SurfaceError> {
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor { label: Some("a") });
        pass.draw(0..3, 0..1);
        Ok(())
    }
}
