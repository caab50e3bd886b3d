"""One way to understand pasted text, and the scene that follows from it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.camera.lens import Lens
from frustumlab.camera.poses import LookAt, Pose, ViewMatrix
from frustumlab.camera.projections import Frustum, Intrinsics, Orthographic, Perspective, Projection, ProjectionMatrix
from frustumlab.common.numbers import number_text, round_down, significant, vector_text
from frustumlab.editing.navigation import as_look_at
from frustumlab.editing.viewpoint import image_for
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4, Point3
from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.geometry.image_size import WHOLE_IMAGE, Size
from frustumlab.programs.origins import Remark
from frustumlab.scene.frame import Frame
from frustumlab.scene.pass_tables import pass_camera, pass_state, with_tables
from frustumlab.scene.scene import Scene, image_size

_CUBE_RADIUS = 0.87  # from a unit cube's centre to its corners


@dataclass(frozen=True, eq=False)
class Reading:
    kind: str  # projection, view, product, or "projection and view"
    source: str  # the storage order, or the library
    rows: Matrix4  # what was pasted, as on paper
    lens: Lens | None = None
    camera: Pose | None = None
    notes: tuple[str, ...] = ()
    image: Size | None = None  # the window's size, if the text implies it
    library: str = ""  # whose calls were pasted; empty for numbers
    sets_counterclockwise: bool = False  # whether the text changes Direct3D's default front face
    remarks: tuple[Remark, ...] = ()  # of code: which lines were taken, and which were left out
    intrinsics: Intrinsics | None = None  # the same as `lens`, if the text gave K
    is_opengl_view: bool = False  # of a vision camera's pose: whether it is read as a view matrix of graphics would be

    @property
    def is_direct3d(self) -> bool:
        """Whether it is a projection from DirectXMath, or with Direct3D's conventions and no sign of another API."""
        lens = self.lens
        if lens is None:
            return False
        if self.library == "DirectXMath":
            return True
        return lens.rules.zero_to_one and not lens.rules.y_down and (lens.left_handed or not self.library)

    def title(self) -> str:
        lens = self.lens
        if lens is None:
            return f"A view matrix, {self.source}"
        if self.intrinsics is not None:
            return f"A pinhole camera, {self.source}"
        if not lens.perspective:
            shape = "An orthographic"
        elif lens.is_symmetric:
            shape = "A perspective"
        else:
            shape = "An off-axis"
        with_view = {"projection": "", "product": " times a view matrix", "projection and view": " and a view"}
        return f"{shape} projection{with_view[self.kind]}, {self.source}"

    def details(self) -> list[str]:
        """Lines that give the frustum, the conventions and the camera, as far as the text had them."""
        lines = []
        if self.intrinsics is not None:
            lines.append(_describe_intrinsics(self.intrinsics))
        elif self.lens is not None:
            lines += [_describe_frustum(self.lens), _describe_conventions(self.lens)]
            if self.library == "DirectXMath" and not self.sets_counterclockwise:
                lines[-1] += ", clockwise front faces"
        if self.camera is not None:
            camera_to_world = linalg.inverse(self.camera.matrix())
            eye = linalg.as_vector(camera_to_world[:3, 3], 5)
            is_left_handed = self.lens is not None and self.lens.left_handed
            forward = camera_to_world[:3, 2] if is_left_handed else -camera_to_world[:3, 2]
            lines.append(f"eye {vector_text(eye)}, looking along {vector_text(forward.round(3))}")
        return lines

    def with_size_assumed(self) -> "Reading":
        """If the text gave K, a copy whose size gives way to the next photo or size, without rescaling K."""
        return replace(self, intrinsics=self.intrinsics.replace(assumed="size")) if self.intrinsics else self

    def applied_to(self, scene: Scene) -> Scene:
        """The scene in which the shown pass has this reading's projection and camera."""
        before = scene
        if self.lens is not None:
            scene = _with_lens(scene, self.lens, self.image, self._api(self.lens, scene.state.api))
            scene = self._with_front_face(scene, before.state.api)
        if self.intrinsics is not None:
            scene = with_tables(scene, [scene.display.shown_pass], projection=self.intrinsics)
            if len(scene.all_passes) == 1:  # the image then follows the calibration
                scene = scene.replace(image=scene.image.replace(width=None, height=None))
        if self.camera is not None:
            scene = with_tables(scene, [scene.display.shown_pass], camera=self.camera)
        if _has_only_the_opening_cube(scene) and not self._is_origin_targeted_beyond_far():
            scene = _with_cube_in_view(scene)
        if "direct3d" in (before.state.api, scene.state.api) and _outside_sign(scene) * _outside_sign(before) < 0:
            scene = _with_shapes_rewound(scene)
        return scene

    def _api(self, lens: Lens, current: str) -> str:
        """The library's own API, or else one that has the lens's clip rules."""
        if self.library == "DirectXMath":
            return "direct3d"
        api = _api_for(lens, current)
        return "webgpu" if api == "direct3d" and self.library in ("wgpu-matrix", "gl-matrix") else api

    def _with_front_face(self, scene: Scene, api_before: str) -> Scene:
        """The scene with Direct3D's clockwise front faces on coming to that API, and without them on leaving it."""
        api = scene.state.api
        if self.sets_counterclockwise or (api_before == "direct3d" and api != api_before):
            front_face = "ccw"
        elif self.is_direct3d and api == "direct3d" and api != api_before:
            front_face = "cw"
        else:
            return scene
        shown = scene.display.shown_pass
        return with_tables(scene, [shown], state=pass_state(scene, shown).replace(front_face=front_face))

    def _is_origin_targeted_beyond_far(self) -> bool:
        """Whether the camera looks at the origin from beyond far: a mistake that moving the cube would hide."""
        camera = self.camera
        far = self.lens.far if self.lens else math.inf
        return isinstance(camera, LookAt) and not any(camera.target) and linalg.length(camera.eye) > far


def _has_only_the_opening_cube(scene: Scene) -> bool:
    """Whether the scene holds the default cube alone, with either winding: an earlier paste may have reversed it."""
    return len(scene.objects) == 1 and scene.objects[0].replace(reverse_winding=False) == Scene().objects[0]


def _describe_intrinsics(intrinsics: Intrinsics) -> str:
    cells = ", ".join(f"{name} {number_text(getattr(intrinsics, name), 6)}" for name in ("fx", "fy", "cx", "cy"))
    text = f"{cells}, in {intrinsics.width}x{intrinsics.height}"
    return f"{text}; {len(intrinsics.distortion)} distortion coefficients" if intrinsics.distortion else text


def _describe_frustum(lens: Lens) -> str:
    if lens.perspective:
        text = f"fov {number_text(abs(lens.fov_y), 5)}°, aspect {number_text(lens.aspect, 5)}"
    else:
        text = (
            f"left {number_text(lens.left)}, right {number_text(lens.right)}, bottom {number_text(lens.bottom)},"
            f" top {number_text(lens.top)}"
        )
    text += f", near {number_text(lens.near, 5)}, far {number_text(lens.far, 5)}"
    if lens.perspective and not lens.is_symmetric:
        text += f", shift {vector_text(lens.shift)}"
    return text


def _describe_conventions(lens: Lens) -> str:
    hand = "left" if lens.left_handed else "right"
    y_direction = "down" if lens.rules.y_down else "up"
    text = f"{hand}-handed, depth {lens.rules.depth_range}, y {y_direction}"
    if lens.reversed_z:
        text += ", reversed z"
    return text


def _api_for(lens: Lens, current: str) -> str:
    """An API that has the lens's clip rules: the current one, if it is among those with depth 0..1 and y up."""
    if lens.rules.y_down and (lens.perspective or lens.rules.zero_to_one):
        return "vulkan"
    if not lens.rules.zero_to_one:
        return "opengl"
    return current if current in ("metal", "webgpu") else "direct3d"


def _with_lens(scene: Scene, lens: Lens, image: Size | None, api: str) -> Scene:
    """The scene with this projection, and with the API, depth test and image shape that go with it."""
    frame, shown = Frame(scene, image_size(scene)), [scene.display.shown_pass]
    before = frame.shown_camera
    state = frame.shown_pass.state.replace(api=api)
    if lens.reversed_z == before.nearer_is_less:
        if lens.reversed_z:
            state = state.replace(depth_func="greater", clear_depth=0.0)
        else:
            state = state.replace(depth_func="less", clear_depth=1.0)
    if before.viewport_fractions == WHOLE_IMAGE:
        size = {"width": image[0], "height": image[1]} if image else image_for(lens.aspect)
        scene = scene.replace(image=scene.image.replace(**size))
    pose = before.pose
    if lens.left_handed:  # keep the picture: a left-handed projection looks down +z
        pose = ViewMatrix.of(linalg.scaling(1, 1, -1) @ as_look_at(frame.shown_group).matrix())
    elif before.lens is not None and before.lens.left_handed:
        pose = as_look_at(frame.shown_group)
    scene = with_tables(scene, shown, state=state, camera=pose)
    return with_tables(scene, shown, projection=_as_projection(lens, Frame(scene, image_size(scene)).shown_camera))


@linalg.allow_nan
def _outside_sign(scene: Scene) -> float:
    """1 if the shown pass takes the outside of a counterclockwise mesh for its front, and -1 if for its back."""
    shown = scene.display.shown_pass
    camera = pass_camera(scene, shown, image_size(scene))
    # A camera mirrors if its x, y and line of sight are not right, up and into the picture.
    mirror = np.linalg.det(camera.gl_projection[:2, :2]) * np.linalg.det(camera.view[:3, :3]) * -camera.forward_z
    return float(np.sign(mirror if pass_state(scene, shown).front_face == "ccw" else -mirror))


def _with_shapes_rewound(scene: Scene) -> Scene:
    """The scene with the shown pass's built-in shapes wound the other way. Their winding is not the user's."""
    objects = [
        item.replace(reverse_winding=not item.reverse_winding)
        if item.mesh in SHAPES and scene.display.shown_pass in item.passes
        else item
        for item in scene.objects
    ]
    return scene.replace(objects=objects)


def _as_projection(lens: Lens, camera: DrawCamera) -> Projection:
    """The lens as a projection with named parameters, or as a matrix if no such kind can express it."""
    if not lens.perspective and lens.rules.y_down and not camera.rules.y_down:
        lens = replace(lens, bottom=lens.top, top=lens.bottom, rules=camera.rules)  # glOrtho(0, w, h, 0)
    if (lens.left_handed or lens.skew or lens.rules != camera.rules) and linalg.is_finite(lens.matrix()):
        return ProjectionMatrix.of(lens.matrix())
    if not (lens.perspective and lens.is_symmetric):
        kind = Frustum if lens.perspective else Orthographic
        return kind.from_lens(lens, camera.size)
    fov_y = significant(2 * math.degrees(math.atan(lens.top)) % 360, 9)
    follows_image = math.isclose(lens.aspect, camera.aspect, rel_tol=1e-6) or not lens.top
    aspect = None if follows_image else significant(lens.right / lens.top, 9)
    return Perspective(fov_y=fov_y, aspect=aspect, near=lens.near, far=lens.far, reversed_z=lens.reversed_z)


@linalg.allow_nan
def _with_cube_in_view(scene: Scene) -> Scene:
    """The scene with the default cube moved and scaled to where the pasted camera sees it."""
    camera = Frame(scene, image_size(scene)).shown_camera
    lens = camera.lens
    if lens is None or not camera.is_finite or not lens.near < lens.far:
        return scene
    origin_clip = linalg.transform(camera.world_to_clip, np.zeros(3))
    distance = float(camera.distance(camera.view[:3, 3]))
    height = min(abs(lens.top - lens.bottom), abs(lens.right - lens.left))
    is_on_screen = np.abs(origin_clip[:2]).max() < 0.9 * origin_clip[3]
    if is_on_screen and lens.near + _CUBE_RADIUS < distance < lens.far - _CUBE_RADIUS:
        visible_height = height * distance if lens.perspective else height
        if visible_height < 60:  # beyond that, a unit cube is a speck
            return scene
    else:
        distance = min(max(4.0, 3 * lens.near), (lens.near + lens.far) / 2)
    scale = distance if lens.perspective else 1
    centre_eye = (
        (lens.left + lens.right) / 2 * scale,
        (lens.bottom + lens.top) / 2 * scale,
        distance if lens.left_handed else -distance,
    )
    wanted_side = round_down(0.35 * height * scale)
    side = min(wanted_side, round_down(min(distance - lens.near, lens.far - distance)))
    position = linalg.project(linalg.inverse(camera.view), centre_eye)
    if not np.abs([*position, side]).max() < 1e30:  # too large, or NaN
        return scene
    cube = scene.objects[0].replace(position=linalg.as_vector(position, 5), scale=(side, side, side))
    looks_along_z = np.allclose(np.abs(camera.view[2, :3]), (0, 0, 1))
    if side < wanted_side / 10 and looks_along_z:  # a shallow box, for drawing in 2D
        cube = cube.replace(scale=(wanted_side, wanted_side, side), rotation=(0, 0, 0), spin_axis=(0, 0, 1))
    return scene.replace(objects=(cube,))


def look_at_camera(eye: Point3, target: Point3, up: Point3, *, left_handed: bool = False) -> Pose:
    camera = LookAt().replace(eye=eye, target=target, up=up)
    if left_handed and linalg.is_finite(camera.matrix()):
        return ViewMatrix.of(linalg.scaling(-1, 1, -1) @ camera.matrix())
    return camera
