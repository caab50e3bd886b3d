"""Edits that concern passes: adding, removing, reordering and showing them, and giving one a file's camera."""

from collections.abc import Sequence

from frustumlab.editing.viewpoint import Viewpoint
from frustumlab.geometry.image_size import WHOLE_IMAGE
from frustumlab.scene.pass_tables import AnyScene, with_own_table, with_tables
from frustumlab.scene.passes import Pass
from frustumlab.scene.scene import Scene


def with_pass_shown(scene: AnyScene, index: int) -> AnyScene:
    """The scene that shows this pass, or its last one if it has fewer."""
    return scene.replace(display=scene.display.replace(shown_pass=min(index, len(scene.all_passes) - 1)))


def differ_only_in_shown_pass(one: Scene, other: Scene) -> bool:
    """Whether the scenes are the same, whichever pass each shows."""
    return with_pass_shown(one, other.display.shown_pass) == other


def with_viewpoint_in_shown_pass(scene: Scene, viewpoint: Viewpoint) -> Scene:
    """The scene in which the shown pass looks through the viewpoint. The image takes its shape if the pass fills it."""
    index = scene.display.shown_pass
    shown = scene.all_passes[index]
    projection = viewpoint.projection
    if shown.viewport != WHOLE_IMAGE:
        scene = with_own_table(scene, index, "projection")  # it fits no other viewport, and must not size the image
    elif shown.projection is not None and projection.image_size:
        width, height = projection.image_size  # only the scene's projection sizes the image by itself
        scene = scene.replace(image=scene.image.replace(width=width, height=height))
    else:
        scene = viewpoint.with_photo(scene.replace(image=viewpoint.applied_to(scene).image))
    scene = with_tables(scene, [index], projection=projection)
    if viewpoint.camera is None:
        return scene
    return with_tables(scene, [index], camera=viewpoint.camera)


def with_pass_added(scene: AnyScene, added: Pass, *, like: int | None = None) -> AnyScene:
    """The scene with one more pass, drawn last and shown. It draws the objects of the pass `like`, if that is given."""
    index = len(scene.all_passes)
    objects = [item.replace(passes=(*item.passes, index)) if like in item.passes else item for item in scene.objects]
    display = scene.display.replace(shown_pass=index)
    return scene.replace(passes=(*scene.all_passes, added), objects=objects, display=display)


def with_passes_in_order(scene: AnyScene, order: Sequence[int]) -> AnyScene:
    """The scene with just these of its passes, in this order. An object that only the others drew goes with them."""
    new_index = {old: new for new, old in enumerate(order)}
    objects = []
    for item in scene.objects:
        passes = tuple(sorted(new_index[old] for old in item.passes if old in new_index))
        if passes == item.passes:
            objects.append(item)
        elif passes:
            objects.append(item.replace(passes=passes))
    shown = new_index.get(scene.display.shown_pass, min(scene.display.shown_pass, len(order) - 1))
    passes_in_order = [scene.all_passes[old] for old in order]
    if passes_in_order == [Pass()]:  # one plain pass need not be listed
        passes_in_order = []
    return scene.replace(passes=passes_in_order, objects=objects, display=scene.display.replace(shown_pass=shown))
