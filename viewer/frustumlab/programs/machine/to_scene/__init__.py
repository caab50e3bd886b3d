"""From a recording to a scene with the same pixels, mistakes included, and the origin of each part of it."""

from frustumlab.programs.machine.to_scene.build import BuiltScene, build_scene
from frustumlab.programs.machine.to_scene.scene_origins import ObjectOrigin, Origins, PassOrigin

__all__ = ["BuiltScene", "ObjectOrigin", "Origins", "PassOrigin", "build_scene"]
