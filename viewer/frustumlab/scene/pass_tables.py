"""The projection, camera, state and style that a pass uses: its own, or else the scene's."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import asdict

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.geometry.image_size import Size
from frustumlab.records.fields import Record
from frustumlab.records.keys import with_value
from frustumlab.scene.passes import PASS_TABLES
from frustumlab.scene.scene import Scene, clip_rules
from frustumlab.scene.state import PassState, State

AnyScene = TypeVar("AnyScene", bound=Scene)


def pass_camera(scene: Scene, pass_index: int, size: Size) -> DrawCamera:
    """The pass's projection, pose and viewport, for an image of this size."""
    own = scene.all_passes[pass_index]
    projection = own.projection or scene.projection
    return DrawCamera(projection, own.camera or scene.camera, clip_rules(scene), size, own.viewport)


def pass_state(scene: Scene, pass_index: int) -> State:
    """The whole state with which the pass draws."""
    own = scene.all_passes[pass_index].state
    return scene.state if own is None else scene.state.replace(**asdict(own))


def key_in_pass(scene: Scene, pass_index: int, key: str) -> str:
    """Where the pass takes a key such as "projection.near" from: that key, or "passes.1.projection.near"."""
    table, _, name = key.partition(".")
    if table not in PASS_TABLES or getattr(scene.all_passes[pass_index], table) is None:
        return key
    if table == "state" and name and name not in PassState.__struct_fields__:
        return key
    return f"passes.{pass_index}.{key}"


def with_tables(scene: AnyScene, pass_indices: Iterable[int], **tables: Record) -> AnyScene:
    """The scene in which these passes use these tables. Passes that share one of the scene's go on sharing it."""
    changes: dict[str, Any] = {}
    for pass_index in pass_indices:
        for name, table in tables.items():
            key = key_in_pass(scene, pass_index, name)
            if isinstance(table, State) and key != name:
                changes |= {key: PassState.of(table), "state.api": table.api, "state.depth_bits": table.depth_bits}
            else:
                changes[key] = table
    for key, value in changes.items():
        scene = with_value(scene, key, value)
    return scene


def with_own_table(scene: AnyScene, pass_index: int, name: str) -> AnyScene:
    """The scene in which the pass has a table of its own, copied from the scene's if it had none."""
    if getattr(scene.all_passes[pass_index], name) is not None:
        return scene
    table = PassState.of(scene.state) if name == "state" else getattr(scene, name)
    return with_value(scene.replace(passes=scene.all_passes), f"passes.{pass_index}.{name}", table)
