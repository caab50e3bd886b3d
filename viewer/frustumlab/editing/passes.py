"""Adding, removing and reordering passes, with the objects' references to them kept right."""

from collections.abc import Sequence

from frustumlab.scene.pass_tables import AnyScene
from frustumlab.scene.passes import Pass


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
    return scene.replace(passes=passes_in_order, objects=objects, display=scene.display.replace(shown_pass=shown))
