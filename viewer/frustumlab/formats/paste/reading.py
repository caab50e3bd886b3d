"""One way to understand pasted text, and the scene that follows from it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.camera.lens import Lens
from frustumlab.camera.poses import Camera, LookAt, ViewMatrix
from frustumlab.camera.projections import Frustum, Orthographic, Perspective, Projection, ProjectionMatrix, from_lens
from frustumlab.common.numbers import brief, brief_vector, round_down, significant
from frustumlab.editing.navigation import pose_of
from frustumlab.editing.viewpoint import image_for
from frustumlab.geometry import linalg
from frustumlab.geometry.image_size import Size
from frustumlab.geometry.linalg import Array, as_rows
from frustumlab.scene.frame import Frame
from frustumlab.scene.scene import Scene, image_size


@dataclass(frozen=True, eq=False)
class Reading:
    kind: str  # projection, view, product, or "projection and view"
    source: str  # the storage order, or the library
    rows: Array  # what was pasted, as on paper
    lens: Lens | None = None
    camera: Camera | None = None
    notes: tuple[str, ...] = ()
    image: Size | None = None  # where the text gives it away

    def title(self) -> str:
        lens = self.lens
        if lens is None:
            return f"A view matrix, {self.source}"
        shape = "An orthographic" if not lens.perspective else "A perspective" if lens.is_symmetric else "An off-axis"
        extra = {"product": " times a view matrix", "projection": ""}.get(self.kind, " and a view")
        return f"{shape} projection{extra}, {self.source}"

    def details(self) -> list[str]:
        lens, lines = self.lens, []
        if lens is not None:
            sides = ", ".join(f"{side} {brief(getattr(lens, side))}" for side in ("left", "right", "bottom", "top"))
            opening = f"fov {brief(abs(lens.fov_y), 5)}°, aspect {brief(lens.aspect, 5)}" if lens.perspective else sides
            shift = f", shift {brief_vector(lens.shift)}" if lens.perspective and not lens.is_symmetric else ""
            lines.append(f"{opening}, near {brief(lens.near, 5)}, far {brief(lens.far, 5)}{shift}")
            hand, y = "left" if lens.left_handed else "right", "down" if lens.rules.y_down else "up"
            lines.append(f"{hand}-handed, depth {lens.rules.depth_range}, y {y}" + ", reversed z" * lens.reversed_z)
        if self.camera is not None:
            pose = linalg.inverse(self.camera.matrix())
            ahead = pose[:3, 2] * (1 if lens is not None and lens.left_handed else -1)
            lines.append(
                f"eye {brief_vector(linalg.as_vector(pose[:3, 3], 5))}, looking along {brief_vector(ahead.round(3))}"
            )
        return lines

    def applied_to(self, scene: Scene) -> Scene:
        if self.lens is not None:
            scene = _with_lens(scene, self.lens, self.image)
        if self.camera is not None:
            scene = scene.replace(camera=self.camera)
        # If they look at the origin and their far plane falls short of it, that is theirs to see.
        camera, far = self.camera, self.lens.far if self.lens else math.inf
        falls_short = isinstance(camera, LookAt) and not any(camera.target) and linalg.length(camera.eye) > far
        return _with_cube_in_view(scene) if scene.objects == Scene().objects and not falls_short else scene


def _api_for(lens: Lens, current: str) -> str:
    if lens.rules.y_down and (lens.perspective or lens.rules.zero_to_one):
        return "vulkan"
    if not lens.rules.zero_to_one:
        return "opengl"
    return current if current in ("metal", "webgpu") else "direct3d"


def _with_lens(scene: Scene, lens: Lens, image: Size | None) -> Scene:
    before = Frame(scene, image_size(scene))
    state = scene.state.replace(api=_api_for(lens, scene.state.api))
    if lens.reversed_z == before.nearer_is_less:
        state = state.replace(
            depth_func="greater" if lens.reversed_z else "less", clear_depth=float(not lens.reversed_z)
        )
    size = {"width": image[0], "height": image[1]} if image else image_for(lens.aspect)
    camera = scene.camera
    if lens.left_handed:  # keep the picture: a left-handed projection looks down +z
        camera = ViewMatrix(rows=as_rows(linalg.scaling(1, 1, -1) @ pose_of(scene).matrix()))
    elif before.lens is not None and before.lens.left_handed:
        camera = pose_of(scene)
    scene = scene.replace(state=state, camera=camera, image=scene.image.replace(**size))
    return scene.replace(projection=_as_projection(lens, Frame(scene, image_size(scene))))


def _as_projection(lens: Lens, frame: Frame) -> Projection:
    """With sliders where the scene file has the words for it, mistakes and all; otherwise the numbers."""
    if not lens.perspective and lens.rules.y_down and not frame.rules.y_down:
        lens = replace(lens, bottom=lens.top, top=lens.bottom, rules=frame.rules)  # glOrtho(0, w, h, 0)
    if (lens.left_handed or lens.skew or lens.rules != frame.rules) and linalg.is_finite(lens.matrix()):
        return ProjectionMatrix(rows=as_rows(lens.matrix()))
    if not (lens.perspective and lens.is_symmetric):
        return from_lens(Frustum if lens.perspective else Orthographic, lens, frame.size)
    fov_y = significant(2 * math.degrees(math.atan(lens.top)) % 360, 9)
    follows = math.isclose(lens.aspect, frame.aspect, rel_tol=1e-6) or not lens.top
    aspect = None if follows else significant(lens.right / lens.top, 9)
    return Perspective(fov_y=fov_y, aspect=aspect, near=lens.near, far=lens.far, reversed_z=lens.reversed_z)


@linalg.allow_nan
def _with_cube_in_view(scene: Scene) -> Scene:
    """The cube is ours, not the user's, so it moves to where their camera can see it."""
    frame = Frame(scene, image_size(scene))
    lens, to_clip = frame.lens, frame.gl_projection @ frame.view
    if lens is None or not frame.is_drawable or not lens.near < lens.far:
        return scene
    centre = linalg.transform(to_clip, np.zeros(3))
    distance = float(frame.distance(frame.view[:3, 3]))
    height = min(abs(lens.top - lens.bottom), abs(lens.right - lens.left))
    if np.abs(centre[:2]).max() < 0.9 * centre[3] and lens.near + 0.87 < distance < lens.far - 0.87:
        if height * (distance if lens.perspective else 1) < 60:
            return scene
    else:
        distance = min(max(4.0, 3 * lens.near), (lens.near + lens.far) / 2)
    scale = distance if lens.perspective else 1
    middle = (
        (lens.left + lens.right) / 2 * scale,
        (lens.bottom + lens.top) / 2 * scale,
        distance * (1 if lens.left_handed else -1),
    )
    wanted = round_down(0.35 * height * scale)
    side = min(wanted, round_down(min(distance - lens.near, lens.far - distance)))
    position = linalg.project(linalg.inverse(frame.view), middle)
    if not np.abs([*position, side]).max() < 1e30:
        return scene
    cube = scene.objects[0].replace(position=linalg.as_vector(position, 5), scale=(side, side, side))
    if side < wanted / 10 and np.allclose(np.abs(frame.view[2, :3]), (0, 0, 1)):  # a shallow box, for drawing in 2D
        cube = cube.replace(scale=(wanted, wanted, side), rotation=(0, 0, 0), spin_axis=(0, 0, 1))
    return scene.replace(objects=(cube,))


def look_at_camera(eye: Array, target: Array, up: Array, *, left_handed: bool = False) -> Camera:
    camera = LookAt().replace(eye=eye, target=target, up=up)
    if left_handed and linalg.is_finite(camera.matrix()):
        return ViewMatrix(rows=as_rows(linalg.scaling(-1, 1, -1) @ camera.matrix()))
    return camera
