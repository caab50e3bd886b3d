"""A three.js camera is set up over several statements, so it is read once they have all been run."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.camera_calls.watcher import CameraCall, CameraWatcher
from frustumlab.programs.source.libraries.javascript.primitives import NotKnownError
from frustumlab.programs.source.libraries.three.cameras import Camera
from frustumlab.programs.source.libraries.three.matrices import Matrix
from frustumlab.programs.source.values import Call, Constant, Location

_LENS_FIELDS = ("fov", "aspect", "left", "right", "top", "bottom", "near", "far", "zoom")


class ThreeCameraWatcher(CameraWatcher):
    _camera: Camera | None = None  # the last that was made

    def undeclared(self, name: str, where: Where) -> Location:
        return self._placed_camera(name, where) or super().undeclared(name, where)

    def member(self, value: Any, name: str, where: Where) -> Location:
        location = super().member(value, name, where)
        return (location.load() is None and self._placed_camera(name, where)) or location

    def _placed_camera(self, name: str, where: Where) -> Location | None:
        """A camera for a name that the text places, as in `camera.position.z = 5`, and never makes."""
        after = self.files.main.data[where.end :]
        if "cam" not in name.lower() or not re.match(rb"\.(position|up|lookAt)\b", after):
            return None
        if self._camera is None:
            self._camera = Camera(Call(self, "Camera", where))
        return Constant(self._camera)

    def call(self, function: Any, call: Call, *, is_new: bool = False) -> Any:
        method = call.name.rpartition(".")[2]
        if method in ("makePerspective", "makeOrthographic") and isinstance(function, Unknown):
            function = self.member(Matrix(), method, call.where).load()
        result = super().call(function, call, is_new=is_new)
        if is_new and isinstance(result, Camera):
            self._camera = result
        return result

    def finish(self) -> None:
        camera = self._camera
        if camera is None:
            return
        if made := self.camera_calls.get(camera.where):
            unknowns = self.all_unknowns([camera.get(name) for name in _LENS_FIELDS])
            camera.js_updateProjectionMatrix(Call(self, made.name, made.where))
            record = None if unknowns else camera.projection_record(self)
            self.camera_calls[made.where] = replace(made, record=record, unknowns=unknowns)
        where = Where(camera.where.file, camera.where.line)
        try:
            view = camera.view_record(self)
        except NotKnownError as error:
            self.camera_calls[where] = CameraCall("Camera", where, unknowns=self.all_unknowns([error.unknown]))
            return
        if made is None or not np.array_equal(view.matrix, np.eye(4)):
            self.camera_calls[where] = CameraCall("Camera", where, view)
