"""A scene resolved to draws, at a time and an image size. Whatever renders or explains reads this, so they agree."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from frustumlab.camera.dataset_layout import DatasetLayout
from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.geometry.arrays import Matrices4, Pixels
from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.geometry.image_size import WHOLE_IMAGE, Size, has_same_shape
from frustumlab.geometry.mesh import Mesh
from frustumlab.scene.dataset_settings import DatasetSettings
from frustumlab.scene.depth_sort import sorted_far_to_near
from frustumlab.scene.diagram import Diagram
from frustumlab.scene.draw import Clear, Draw, RenderPass
from frustumlab.scene.draw_group import DrawGroup, group_passes
from frustumlab.scene.loaded_dataset import LoadedDataset
from frustumlab.scene.objects import SceneObject, model_matrices
from frustumlab.scene.pass_tables import pass_camera, pass_state
from frustumlab.scene.passes import Pass
from frustumlab.scene.scene import Scene, fixed_size, turn_seconds
from frustumlab.scene.settings import Display, Photo


@dataclass(frozen=True)
class Assets:
    """The files that a scene names, read, by path. What is missing is left out of the picture."""

    meshes: Mapping[str, Mesh] = field(default_factory=dict)
    photos: Mapping[str, Pixels] = field(default_factory=dict)
    datasets: Mapping[str, LoadedDataset] = field(default_factory=dict)

    def mesh_of(self, item: SceneObject) -> Mesh | None:
        """The object's mesh as the primitive that it is drawn as; None if its model has not been read."""
        if isinstance(item.mesh, Mesh):
            return item.mesh.drawn_as(item.primitive)
        mesh = SHAPES[item.mesh]() if item.mesh in SHAPES else self.meshes.get(item.mesh)
        return None if mesh is None else mesh.drawn_as(item.primitive)


@dataclass(frozen=True, eq=False)
class Frame:
    """A list of draws, pass by pass. Only what edits the scene or proposes a fix looks at `scene`."""

    scene: Scene
    size: Size
    time: float = 0.0
    assets: Assets = field(default_factory=Assets)
    # Finding a large mesh's edge lines takes seconds. Until it has them, the window draws these meshes without.
    meshes_without_edges: frozenset[Mesh] = frozenset()

    def with_scene(self, scene: Scene) -> "Frame":
        return replace(self, scene=scene)

    @cached_property
    def models(self) -> Matrices4:
        """Each object's model matrix, whether or not it is drawn."""
        return model_matrices(self.scene.objects, self.time)

    @cached_property
    def passes(self) -> list[RenderPass]:
        """The passes in draw order. There is always at least one."""
        scene = self.scene
        passes = []
        for index, given in enumerate(scene.all_passes):
            camera, state = pass_camera(scene, index, self.size), pass_state(scene, index)
            passes.append(
                RenderPass(index, given.name, _clear_of(given), camera, state, given.style or scene.style, [])
            )
        for index, (item, model) in enumerate(zip(scene.objects, self.models, strict=True)):
            mesh = self.assets.mesh_of(item)
            if mesh is None or not mesh.primitive_count:
                continue
            for pass_index in item.passes:
                owner = passes[pass_index]
                owner.draws.append(Draw(index, pass_index, item, mesh, model, owner.camera, owner.state, owner.style))
        for render_pass in passes:
            if render_pass.style.depth_sort:
                render_pass.draws[:] = sorted_far_to_near(render_pass.draws)
        return passes

    @cached_property
    def draws(self) -> list[Draw]:
        """All passes' draws, in draw order."""
        return [draw for render_pass in self.passes for draw in render_pass.draws]

    @cached_property
    def groups(self) -> list[DrawGroup]:
        return group_passes(self.passes)

    def group_of(self, pass_index: int) -> DrawGroup:
        return next(group for group in self.groups if group.passes[-1].index >= pass_index)

    @property
    def shown_pass(self) -> RenderPass:
        """The pass that figures and panels are about."""
        return self.passes[self.display.shown_pass]

    @property
    def shown_group(self) -> DrawGroup:
        return self.group_of(self.display.shown_pass)

    @property
    def shown_camera(self) -> DrawCamera:
        return self.shown_pass.camera

    @property
    def triangle_count(self) -> int:
        return sum(group.triangle_count for group in self.groups)

    @property
    def turn_seconds(self) -> float:
        """How long the slowest spinning object takes to turn once; 0 if nothing spins."""
        return turn_seconds(self.scene)

    @property
    def background(self) -> str:
        return self.scene.image.background

    @property
    def display(self) -> Display:
        return self.scene.display

    @property
    def diagram(self) -> Diagram:
        return self.scene.diagram

    @property
    def dataset_settings(self) -> DatasetSettings:
        return self.scene.dataset

    @property
    def dataset(self) -> LoadedDataset | None:
        return self.assets.datasets.get(self.scene.dataset.path or "")

    @property
    def dataset_layout(self) -> DatasetLayout | None:
        """The dataset under the scene's reading of its poses."""
        return self.dataset.layout(self.scene.dataset.poses) if self.dataset else None

    @property
    def dataset_camera(self) -> int:
        """The index of the dataset's camera that the scene's was taken from, even if the dataset has shrunk since."""
        layout = self.dataset_layout
        return min(self.scene.dataset.camera, len(layout.dataset.cameras) - 1) if layout else 0

    @property
    def shows_points(self) -> bool:
        return bool(self.dataset and self.dataset.points and self.scene.dataset.show_points)

    @property
    def photo_settings(self) -> Photo:
        return self.scene.photo

    @property
    def photo(self) -> Pixels | None:
        return self.assets.photos.get(self.scene.photo.path or "")

    @property
    def photo_misfit(self) -> str:
        """A sentence if the photo has another shape than the image, which would pass for a bad calibration."""
        photo, size = self.photo, fixed_size(self.scene)
        if photo is None or size is None or has_same_shape((photo.shape[1], photo.shape[0]), size):
            return ""
        return f"The photo is {photo.shape[1]}x{photo.shape[0]}, and is stretched to fit {size[0]}x{size[1]}."


def _clear_of(given: Pass) -> Clear | None:
    if given.clear == "none":
        return None
    return Clear(
        color=given.clear != "depth",
        depth=given.clear != "color",
        region=given.viewport if given.scissor else WHOLE_IMAGE,
        background=given.background,
    )
