"""Sets a key as `--set` and `Scene.set` do. Two of the dataset's keys move the camera, and so need its file."""

from typing import Any

import msgspec

from frustumlab.editing.datasets import looking_through, with_reading
from frustumlab.editing.keys import edited
from frustumlab.formats.assets import AssetCache
from frustumlab.geometry.image_size import Size
from frustumlab.records.fields import FieldError
from frustumlab.scene.frame import Frame
from frustumlab.scene.pass_tables import AnyScene


def with_key_set(scene: AnyScene, key: str, value: Any, size: Size, cache: AssetCache) -> AnyScene:
    changed = edited(scene, {key: value}, size)
    if key not in ("dataset.camera", "dataset.poses") or not scene.dataset.path:
        return changed
    frame = Frame(scene, size, assets=cache.load(scene))
    if frame.dataset_layout is None:
        raise FieldError(key, f"{scene.dataset.path} could not be read.")
    dataset = frame.dataset_layout.dataset
    if key == "dataset.poses":
        if dataset.poses is None:
            raise FieldError(key, "the dataset has no poses.")
        moved = with_reading(frame, changed.dataset.poses)
    else:
        if changed.dataset.camera >= len(dataset.cameras):
            raise FieldError(key, f"the dataset's cameras are 0 to {len(dataset.cameras) - 1}.")
        moved = looking_through(frame, changed.dataset.camera)
    return type(scene)(**msgspec.structs.asdict(moved))
