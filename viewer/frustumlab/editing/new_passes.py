"""Starting points for a new pass. Each returns the scene with that pass drawn last, and shown."""

from frustumlab.camera.poses import LookAt
from frustumlab.camera.projections import Orthographic
from frustumlab.editing.navigation import orbit
from frustumlab.editing.passes import with_pass_added
from frustumlab.scene.frame import Frame
from frustumlab.scene.objects import SceneObject
from frustumlab.scene.passes import Pass
from frustumlab.scene.scene import Scene
from frustumlab.scene.settings import Style
from frustumlab.scene.state import PassState


def with_empty_pass(frame: Frame) -> Scene:
    """A pass that shares all with the scene, and has no objects yet."""
    return with_pass_added(frame.scene, Pass(name=_unused_name(frame.scene, "new")))


def with_overlay(frame: Frame) -> Scene:
    """A flat pass with no depth test, in which y runs from -1 to 1. It has one bar, so that it can be seen."""
    overlay = Pass(
        name=_unused_name(frame.scene, "overlay"),
        projection=Orthographic(near=0.5, far=3.5),
        camera=LookAt(eye=(0, 0, 2)),
        state=PassState(depth_test=False),
        style=Style(edges=False, lit=False),
    )
    scene = with_pass_added(frame.scene, overlay)
    bar = SceneObject(
        name="bar",
        mesh="plane",
        color="#00a87d",
        position=(0, -0.75, 0),
        scale=(1, 0.12, 1),
        passes=(scene.display.shown_pass,),
    )
    return scene.replace(objects=(*scene.objects, bar))


def with_second_viewport(frame: Frame) -> Scene:
    """The shown pass keeps its viewport's left half. The right half has its objects, seen a quarter turn round."""
    left, top, width, height = frame.shown_camera.viewport_fractions
    passes = list(frame.scene.all_passes)
    for index in frame.shown_group.pass_indices:
        passes[index] = passes[index].replace(viewport=(left, top, width / 2, height))
    added = passes[frame.shown_pass.index].replace(
        name=_unused_name(frame.scene, "right"),
        viewport=(left + width / 2, top, width / 2, height),
        scissor=True,
        camera=orbit(frame.shown_group, -90, 0),
    )
    return with_pass_added(frame.scene.replace(passes=passes), added, like=frame.shown_pass.index)


def with_inset(frame: Frame) -> Scene:
    """The shown pass's objects from above, in the image's top right corner."""
    added = frame.scene.all_passes[frame.shown_pass.index].replace(
        name=_unused_name(frame.scene, "inset"),
        viewport=(0.68, 0.02, 0.3, 0.3),
        clear="both",
        scissor=True,
        background="#2c333d",
        camera=orbit(frame.shown_group, 0, 80),
    )
    return with_pass_added(frame.scene, added, like=frame.shown_pass.index)


def _unused_name(scene: Scene, stem: str) -> str:
    taken = {each.name for each in scene.all_passes}
    name = stem
    number = 2
    while name in taken:
        name = f"{stem} {number}"
        number += 1
    return name
