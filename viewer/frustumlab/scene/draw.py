"""A draw, which is the unit of all that renders or explains, and the pass that it belongs to."""

from dataclasses import dataclass, replace

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrix4
from frustumlab.geometry.image_size import Box, FractionBox, Size, box_in_pixels
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.objects import SceneObject
from frustumlab.scene.settings import Style
from frustumlab.scene.state import State


@dataclass(frozen=True, eq=False, slots=True)
class Draw:
    """One object as one pass draws it: all that a draw call depends on."""

    object_index: int
    pass_index: int
    object: SceneObject  # for its name, colour and winding
    mesh: Mesh  # as the primitive that is drawn
    model: Matrix4
    camera: DrawCamera
    state: State
    style: Style

    @property
    @linalg.allow_nan
    def to_eye(self) -> Matrix4:
        """The matrix from object space to eye space."""
        matrix: Matrix4 = self.camera.view @ self.model
        return matrix

    @property
    @linalg.allow_nan
    def to_clip(self) -> Matrix4:
        """The matrix from object space to OpenGL's clip space, whatever the API."""
        matrix: Matrix4 = self.camera.gl_projection @ self.to_eye
        return matrix

    @property
    def is_triangles(self) -> bool:
        return self.mesh.primitive == "triangles"

    @property
    def front_sign(self) -> int:
        """1 where counterclockwise triangles are this draw's front faces, and -1 where clockwise ones are."""
        return 1 if (self.state.front_face == "ccw") != self.object.reverse_winding else -1


@dataclass(frozen=True)
class Clear:
    """What is cleared before a pass draws. Depth is cleared to the pass's own clear value."""

    color: bool
    depth: bool
    region: FractionBox
    background: str | None  # None is the image's

    def box(self, image: Size) -> Box:
        return box_in_pixels(self.region, image)


@dataclass(frozen=True, eq=False)
class RenderPass:
    """A clear, and then a run of draws with one camera and state. With no draws it still clears, and has a frustum."""

    index: int
    name: str
    clear: Clear | None
    camera: DrawCamera
    state: State
    style: Style
    draws: list[Draw]

    @property
    def title(self) -> str:
        """The words that name the pass in a message: its name, or else its number."""
        return f'pass "{self.name[:40]}"' if self.name else f"pass {self.index}"

    def with_camera(self, camera: DrawCamera) -> "RenderPass":
        return replace(self, camera=camera, draws=[replace(draw, camera=camera) for draw in self.draws])
