"""Rust fragments. The crates' matrices are compared with PyGLM's, by the conventions that the crates document."""

import random
import re
from pathlib import Path

import numpy as np
import pytest
from pyglm import glm

from frustumlab.programs.machine.to_scene import build_scene
from frustumlab.programs.source import limits
from programs import doubts, follow_text

FRAGMENTS = Path(__file__).parents[4] / "samples" / "programs" / "fragments"
WGPU_CAMERA = (FRAGMENTS / "wgpu-camera.rs").read_text(encoding="utf-8")
GL_TRIANGLE = (FRAGMENTS / "gl-triangle.rs").read_text(encoding="utf-8")
EYE, TARGET, UP = glm.vec3(1, 2, 3), glm.vec3(0), glm.vec3(0, 1, 0)
REPORT = "fn report(x: f32) { unsafe { gl::ClearColor(x, 0.0, 0.0, 0.0); gl::Clear(gl::COLOR_BUFFER_BIT); } }"
SEMANTICS = """
const LATER: f32 = FIRST * 2.0;
const FIRST: f32 = 1.5;
#[derive(Clone, Copy)]
struct P { x: f32 }
impl P {
    fn new(x: f32) -> Self { Self { x } }
    fn grow(&mut self, by: f32) { self.x += by; }
}
fn double(x: &mut f32) { *x *= 2.0; }
fn sign(x: f32) -> f32 { if x < 0.0 { -1.0 } else { 1.0 } }
fn changed(mut a: [f32; 2]) -> f32 { a[0] = 9.0; a[0] }
fn main() {
    report(LATER);
    let (w, h) = (800u32, 600u32);
    report((w / h) as f32);
    report(w as f32 / h as f32 * 3.0);
    report((-7 / 2) as f32);
    report(300.7f32 as u8 as f32);
    let mut p = P::new(1.0);
    let q = p;
    p.grow(2.0);
    report(p.x + 10.0 * q.x);
    let mut x = 2.0;
    double(&mut x);
    report(x * sign(-x));
    let mut m = [[0.0f32; 2]; 2];
    m[0][1] = 5.0;
    report(m[1][1] + changed(m[0]) + m[0][0]);
    let mut sum = 0;
    for i in 1..=4 { if i == 2 { continue; } sum += i; }
    report(if sum > 7 { let half = sum / 2; half as f32 } else { 0.0 });
    report(std::f32::consts::PI.to_degrees().max(1.0).round());
}
"""
PRINTED_BY_RUSTC = [3, 1, 4, -3, 255, 13, -4, 9, 4, 180]


def drawn_matrix(run):
    return np.linalg.multi_dot([np.eye(4), *(use.record.matrix for use in run.recording.frames[0].draws[0].chain)])


def test_the_language_gives_what_rustc_gives():
    clears = follow_text(REPORT + SEMANTICS, "main.rs").recording.frames[0].clears
    values = [clear.settings["clear_color"].value[0] for clear in clears if not clear.is_automatic]
    assert values == pytest.approx(PRINTED_BY_RUSTC)


@pytest.mark.parametrize(
    ("crate", "expression", "expected"),
    [
        ("glam", "Mat4::perspective_rh(0.9, 1.5, 0.5, 20.0)", glm.perspectiveRH_ZO(0.9, 1.5, 0.5, 20)),
        ("glam", "Mat4::perspective_lh(0.9, 1.5, 0.5, 20.0)", glm.perspectiveLH_ZO(0.9, 1.5, 0.5, 20)),
        ("glam", "glam::Mat4::perspective_rh_gl(0.9, 1.5, 0.5, 20.0)", glm.perspective(0.9, 1.5, 0.5, 20)),
        ("glam", "Mat4::orthographic_rh(0.0, 4.0, 1.0, 3.0, 0.5, 9.0)", glm.orthoRH_ZO(0, 4, 1, 3, 0.5, 9)),
        ("glam", "Mat4::look_at_lh(vec3(1.0, 2.0, 3.0), Vec3::ZERO, Vec3::Y)", glm.lookAtLH(EYE, TARGET, UP)),
        ("glam", "Mat4::look_to_rh(vec3(1.0, 2.0, 3.0), Vec3::NEG_Z, Vec3::Y)", glm.translate(-EYE)),
        ("glam", "Mat4::from_quat(Quat::from_rotation_y(0.4)).inverse()", glm.rotate(-0.4, UP)),
        ("cgmath", "cgmath::perspective(Deg(50.0), 1.5, 0.5, 20.0)", glm.perspective(glm.radians(50), 1.5, 0.5, 20)),
        ("cgmath", "Matrix4::from_angle_y(Rad(0.2) * 2.0)", glm.rotate(0.4, UP)),
        ("cgmath", "Matrix4::from_nonuniform_scale(1.0, 2.0, 3.0)", glm.scale(EYE)),
        ("cgmath", "Matrix4::new(1.,0.,0.,0., 0.,1.,0.,0., 0.,0.,1.,0., 1.,2.,3.,1.)", glm.translate(EYE)),
        ("nalgebra", "Matrix4::new(1.,0.,0.,1., 0.,1.,0.,2., 0.,0.,1.,3., 0.,0.,0.,1.)", glm.translate(EYE)),
        ("nalgebra", "Perspective3::new(1.5, 0.9, 0.5, 20.0).to_homogeneous()", glm.perspective(0.9, 1.5, 0.5, 20)),
        (
            "nalgebra",
            "Matrix4::<f32>::look_at_rh(&Point3::new(1.0, 2.0, 3.0), &Point3::origin(), &Vector3::y())",
            glm.lookAt(EYE, TARGET, UP),
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_crate_makes_its_matrix(crate, expression, expected):
    text = f"use {crate}::*;\nlet m = {expression};\ngl::LoadMatrixf(m.as_ptr());\ngl::DrawArrays(gl::POINTS, 0, 1);"
    assert np.allclose(drawn_matrix(follow_text(text, "main.rs")), np.array(expected), atol=1e-5)


def test_wgpu_draws_a_stand_in_with_the_camera_and_says_so():
    run = follow_text(WGPU_CAMERA, "main.rs")
    projection = glm.perspectiveRH_ZO(glm.radians(45), 16 / 9, 0.1, 100)
    assert np.allclose(drawn_matrix(run), np.array(projection * glm.lookAt(glm.vec3(0, 1, 2), TARGET, UP)), atol=1e-5)
    assert run.recording.frames[0].draws[0].settings["api"].value == "webgpu"
    assert any("shader is taken to apply" in text for _, text in doubts(run))


def test_an_aspect_of_zero_by_zero_reaches_the_matrix():
    run = follow_text(WGPU_CAMERA.replace("size.width", "0").replace("size.height", "0"), "main.rs")
    assert np.isnan(drawn_matrix(run)).any()


@pytest.mark.parametrize(
    "text",
    [GL_TRIANGLE, "\ufeff" + GL_TRIANGLE.replace("\n", "\r\n"), f"A:\n```rust\n{GL_TRIANGLE}```"],
    ids=["plain", "windows", "fences"],
)
def test_the_gl_crate_is_followed_to_the_vertices(text):
    run = follow_text(text, "main.rs")
    expected = glm.perspective(glm.radians(45), 16 / 9, 0.1, 100) * glm.translate(glm.vec3(0, 0, -3))
    assert np.allclose(drawn_matrix(run), np.array(expected), atol=1e-5)
    assert len(doubts(run)) == 1
    assert all(remark.status == "read" for remark in build_scene(run.recording).remarks)


@pytest.mark.parametrize(
    "statement",
    ["match a { _ => b() }", "let x = 3 +* / 2;", "set_up();", "my_macro!(1);", "a.set_fovy(1.0);", "loop {}"],
)
def test_what_is_not_followed_is_said(statement, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STEPS", 5000)
    run = follow_text(f"fn main() {{\n{statement}\n}}", "main.rs")
    assert 2 in [remark.where.line for remark in run.remarks if remark.status == "unchecked"]


@pytest.mark.parametrize("text", [WGPU_CAMERA, GL_TRIANGLE, REPORT + SEMANTICS], ids=["wgpu", "gl", "semantics"])
def test_a_mutated_fragment_is_followed_without_a_traceback(text, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STEPS", 10_000)
    generator = random.Random(1)
    for _ in range(150):
        tokens = re.findall(r"\w+|\s+|.", text)
        for _ in range(generator.choice((1, 3, 10))):
            tokens[generator.randrange(len(tokens))] = generator.choice(("", generator.choice(tokens), "0", "1e39"))
        assert follow_text("".join(tokens), "main.rs", frame_count=1).recording.frames
