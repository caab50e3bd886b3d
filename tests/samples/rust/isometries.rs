use nalgebra as na;

fn uniforms() -> [[f32; 4]; 4] {
    let model = na::Isometry3::new(na::Vector3::x(), na::Vector3::y() * 0.5);
    let eye = na::Point3::new(0.0, 3.0, 8.0);
    let view = na::Isometry3::look_at_rh(&eye, &na::Point3::new(1.0, 0.0, 0.0), &na::Vector3::y());
    let projection = na::Perspective3::new(16.0 / 9.0, 3.14 / 4.0, 1.0, 1000.0);
    let mvp = projection.as_matrix() * (view * model).to_homogeneous();
    mvp.into()
}
