#[macro_use]
extern crate glium;
use glium::{glutin, Surface};
use nalgebra::{Isometry3, Perspective3, Point3, Vector3};

#[derive(Copy, Clone)]
struct Vertex { position: [f32; 3], colour: [f32; 3] }
implement_vertex!(Vertex, position, colour);

fn main() {
    let event_loop = glutin::event_loop::EventLoop::new();
    let wb = glutin::window::WindowBuilder::new().with_title("Cards");
    let cb = glutin::ContextBuilder::new().with_depth_buffer(24);
    let display = glium::Display::new(wb, cb, &event_loop).unwrap();

    let shape = vec![
        Vertex { position: [-1.0, -1.0, 1.0], colour: [1.0, 0.0, 0.0] },
        Vertex { position: [1.0, -1.0, 1.0], colour: [1.0, 0.0, 0.0] },
        Vertex { position: [0.0, 1.0, 1.0], colour: [1.0, 0.0, 0.0] },
        Vertex { position: [-1.5, -1.0, -1.0], colour: [0.0, 0.0, 1.0] },
        Vertex { position: [1.5, -1.0, -1.0], colour: [0.0, 0.0, 1.0] },
        Vertex { position: [0.0, 1.5, -1.0], colour: [0.0, 0.0, 1.0] },
    ];
    let vertices = glium::VertexBuffer::new(&display, &shape).unwrap();
    let indices = glium::IndexBuffer::new(&display, glium::index::PrimitiveType::TrianglesList, &[0u16, 1, 2, 3, 4, 5]).unwrap();
    let vertex_src = r#"
        #version 140
        in vec3 position;
        in vec3 colour;
        out vec3 tint;
        uniform mat4 perspective;
        uniform mat4 view;
        void main() { tint = colour; gl_Position = perspective * view * vec4(position, 1.0); }
    "#;
    let fragment_src = r#"
        #version 140
        in vec3 tint;
        out vec4 color;
        void main() { color = vec4(tint, 1.0); }
    "#;
    let program = glium::Program::from_source(&display, vertex_src, fragment_src, None).unwrap();

    event_loop.run(move |event, _, control_flow| {
        let next = std::time::Instant::now() + std::time::Duration::from_nanos(16_666_667);
        *control_flow = glutin::event_loop::ControlFlow::WaitUntil(next);
        match event {
            glutin::event::Event::WindowEvent { event, .. } => match event {
                glutin::event::WindowEvent::CloseRequested => { *control_flow = glutin::event_loop::ControlFlow::Exit; return; }
                _ => return,
            },
            glutin::event::Event::NewEvents(_) => (),
            _ => return,
        }

        let mut target = display.draw();
        target.clear_color_and_depth((0.1, 0.1, 0.1, 1.0), 1.0);
        let (width, height) = target.get_dimensions();
        let lens = Perspective3::new(width as f32 / height as f32, 45.0_f32.to_radians(), 0.1, 100.0);
        let eye = Isometry3::look_at_rh(&Point3::new(1.0, 1.0, 6.0), &Point3::origin(), &Vector3::y());
        let perspective: [[f32; 4]; 4] = lens.to_homogeneous().into();
        let view: [[f32; 4]; 4] = eye.to_homogeneous().into();
        let params = glium::DrawParameters {
            depth: glium::Depth { test: glium::draw_parameters::DepthTest::IfLess, write: true, ..Default::default() },
            backface_culling: glium::draw_parameters::BackfaceCullingMode::CullClockwise,
            ..Default::default()
        };
        target.draw(&vertices, &indices, &program, &uniform! { perspective: perspective, view: view }, &params).unwrap();
        target.finish().unwrap();
    });
}
