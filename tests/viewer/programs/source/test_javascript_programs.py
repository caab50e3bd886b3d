"""Pages and scripts as a browser runs them: canvases, events, files, WebGL's and three.js's own rules, and limits."""

import numpy as np
import pytest

from frustumlab.programs.source import limits
from frustumlab.programs.source.files import ProgramFiles
from frustumlab.programs.source.follow import follow_program
from frustumlab.programs.source.runs import RunOptions
from programs import doubts, follow_text

SHADER = "attribute vec3 p; uniform mat4 m; void main() { gl_Position = m * vec4(p, 1.0); }"
TRIANGLE = """
function triangle(gl, source) {
  const program = gl.createProgram(), shader = gl.createShader(gl.VERTEX_SHADER);
  gl.shaderSource(shader, source); gl.compileShader(shader); gl.attachShader(program, shader);
  gl.linkProgram(program); gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 0, 1, 0, 0, 0, 2, 0]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0); gl.enableVertexAttribArray(0);
  const location = gl.getUniformLocation(program, gl.getActiveUniform(program, 0).name);
  return matrix => { gl.uniformMatrix4fv(location, false, matrix); gl.drawArrays(gl.TRIANGLES, 0, 3); };
}
"""
THREE = """import * as THREE from 'three';
const scene = new THREE.Scene(), camera = new THREE.PerspectiveCamera(50, 2), renderer = new THREE.WebGLRenderer();
const mesh = options => new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(options));
"""


def page(script, markup="<canvas id=c width=200 height=100></canvas>"):
    return follow_text(
        f"{markup}\n<script id=vs type='x-shader/x-vertex'>{SHADER}</script>\n<script>{TRIANGLE}\n"
        "const canvas = document.querySelector('canvas'), gl = canvas.getContext('webgl');\n"
        f"const draw = triangle(gl, document.getElementById('vs').text.replace(/^\\s+/, ''));\n{script}</script>",
        "page.html",
    )


def first_draws(run):
    return run.recording.frames[0].draws


def test_a_shader_in_a_page_is_known_by_its_line():
    run = page("draw(mat4.fromTranslation([], [1, 2, 3]));", "<!-- déjà -->\r\n<canvas></canvas>")
    [draw] = first_draws(run)
    where = draw.position.where
    assert (where.line, run.files["page.html"].data[where.start : where.end]) == (3, b"m * vec4(p, 1.0)")
    assert draw.chain[0].record.matrix[:3, 3].tolist() == [1, 2, 3]
    assert run.recording.frames[0].window_size == (300, 150)
    assert not doubts(run)


def test_the_viewport_stays_when_the_canvas_is_resized():
    [frame] = page("canvas.width = 640; draw(mat4.create());").recording.frames
    assert (frame.window_size, frame.draws[0].settings["viewport"].value) == ((640, 100), (0, 0, 200, 100))


@pytest.mark.parametrize(("handler", "widths"), [("", {200}), ("canvas.width = innerWidth", {200, 1600})])
def test_a_canvas_follows_the_window_only_if_the_program_makes_it(handler, widths):
    run = page(f"onresize = () => {{ {handler} }}; setInterval(() => draw(mat4.create()), 16);")
    assert {frame.window_size[0] for frame in run.recording.frames} == widths


@pytest.mark.parametrize(
    "start",
    [
        "window.onload = go",
        "document.addEventListener('DOMContentLoaded', go)",
        "const image = new Image(); image.src = 'a.png'; image.onload = go",
        "setTimeout(go, 5000)",
        "var requestAnimationFrame = window.requestAnimationFrame || nothing; requestAnimationFrame(go)",
        "(async () => { await new Promise(requestAnimationFrame); go(); })()",
    ],
)
def test_a_program_starts_from_an_event(start):
    run = page(f"const go = () => draw(mat4.create()); onclick = () => draw(nothing); {start};")
    assert [len(frame.draws) for frame in run.recording.frames if frame.draws] == [1]
    assert not doubts(run)


def test_modules_and_fetched_files_come_only_from_the_programs_folder(tmp_path):
    folder = tmp_path / "site"
    folder.mkdir()
    (tmp_path / "outside.js").write_text("export const x = 1;")
    (folder / "a.vert").write_text(SHADER)
    (folder / "ShapeLoader.js").write_text(f"export default {TRIANGLE.strip()}")
    (folder / "main.js").write_text(
        "import make from './ShapeLoader.js';\nimport { x } from '../outside.js';\n"
        "const gl = document.createElement('canvas').getContext('webgl2');\n"
        "fetch('a.vert').then(answer => answer.text()).then(text => make(gl, text)(mat4.create()));"
    )
    run = follow_program(ProgramFiles.from_paths([folder / "main.js"]), RunOptions())
    assert first_draws(run)[0].position.where.file.endswith("a.vert")
    assert doubts(run) == [(2, "../outside.js is not among the program's files.")]


def test_gl_matrix_1_takes_degrees_and_its_output_last():
    old = page(
        "const m = mat4.create(); mat4.perspective(90, 2, 1, 3, m); mat4.translate(m, [0, 0, -2]); draw(m);",
        "<canvas></canvas><script src='glMatrix-0.9.5.min.js'></script>",
    )
    assert np.allclose(first_draws(old)[0].chain[0].record.matrix @ [2, 1, 0, 1], [1, 1, 1, 2])


def test_a_changed_camera_keeps_its_projection_until_it_is_updated():
    stale = follow_text(THREE + "scene.add(mesh());\ncamera.fov = 90; renderer.render(scene, camera);", "a.js")
    assert first_draws(stale)[0].chain[0].record.given.fov_y == 50
    assert [(each.name, each.where.line) for each in stale.stale_projections] == [("fov", 5)]
    text = "scene.add(mesh()); camera.fov = 90; camera.updateProjectionMatrix(); renderer.render(scene, camera);"
    updated = follow_text(THREE + text, "a.js")
    assert first_draws(updated)[0].chain[0].record.given.fov_y == 90
    assert not updated.stale_projections


def test_materials_and_mirroring_decide_the_state_and_the_order():
    run = follow_text(
        THREE
        + """const glass = mesh({ transparent: true, depthWrite: false }), both = mesh({ side: THREE.DoubleSide });
        const mirrored = mesh({ color: 'red' }), hidden = mesh(); mirrored.scale.x = -1; hidden.visible = false;
        scene.add(glass, mirrored, both, hidden); renderer.render(scene, camera);""",
        "a.js",
    )
    keys = ("cull_enabled", "front_face", "depth_write")
    assert [(draw.color, *(draw.settings[key].value for key in keys)) for draw in first_draws(run)] == [
        ("#ffffff", False, "ccw", True),
        ("#ff0000", True, "cw", True),
        ("#ffffff", True, "ccw", False),
    ]


@pytest.mark.parametrize(
    "statement",
    [
        "camera.setViewOffset(2, 2, 0, 0, 1, 1);",
        "camera.position = new THREE.Vector3();",
        "scene.add(new THREE.Sprite());",
        "scene.add(mesh({ vertexShader: 'void main() { gl_Position = vec4(position, 1.0); }' }));",
        "if (navigator.maxTouchPoints) camera.position.z = 1;",
        "camera.position.x = Math.random();",
        "function* steps() {}",
        "camera.position.set(1, 2 3);",
        "camera.filmOffset = 2;",
        "eval('camera.position.z = 1');",
    ],
)
def test_what_is_not_followed_is_said_and_costs_only_its_statement(statement):
    run = follow_text(f"{THREE}{statement}\nscene.add(mesh()); renderer.render(scene, camera);", "a.js")
    assert {line for line, _ in doubts(run)} == {4}
    assert first_draws(run)


def test_a_fragment_gets_a_renderer_and_a_context():
    run = follow_text("function init() { camera = new THREE.PerspectiveCamera(45, 2, 9, 1); }", "a.js")
    assert run.is_fragment
    assert first_draws(run)[0].chain[0].record.given.near == 9
    run = follow_text("function draw(gl) { gl.enable(gl.CULL_FACE); gl.drawArrays(gl.TRIANGLES, 0, 3); }", "a.js")
    assert first_draws(run)[0].settings["cull_enabled"].value


@pytest.mark.parametrize(
    "statement",
    [
        "while (true) {}",
        "(function again() { again(); })();",
        "(function again() { Promise.resolve().then(again); })();",
        "new Float32Array(1e12);",
        "[][1e12] = 1;",
        "Array.from({ length: 1e12 });",
        "let s = 'xx'; for (;;) s += s;",
        "let a = [1]; for (;;) a = [...a, ...a];",
        "'x'.repeat(1e12);",
        "const a = []; a.push(a); a.flat(Infinity);",
        "new THREE.SphereGeometry(1, 1e6, 1e6);",
        "new THREE.IcosahedronGeometry(1, 1e6);",
        "const a = mesh(), b = mesh(); a.add(b); b.add(a); a.traverse(() => {});",
    ],
)
def test_an_endless_or_huge_program_ends_and_names_its_line(statement, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STEPS", 5000)
    monkeypatch.setattr(limits, "MOST_SLOTS", 50_000)
    [(line, text)] = doubts(follow_text(THREE + statement, "a.js"))
    assert line in (3, 4)
    assert text.startswith("Reading stopped here")
