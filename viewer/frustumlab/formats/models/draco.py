"""Draco, the compressed form of a glTF primitive."""

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.geometry.arrays import Faces, Table


class DracoMesh:
    """A decoded mesh or point cloud."""

    def __init__(self, data: bytes) -> None:
        try:
            import DracoPy
        except ImportError:  # it has no wheel for Windows on Arm
            raise InputError("it needs Draco compression, and DracoPy is not installed. Export it without.") from None
        try:
            self._decoded = DracoPy.decode(data)
        except (DracoPy.FileTypeException, TypeError, ValueError, RuntimeError):
            raise InputError("its Draco data is damaged, or from a newer Draco.") from None
        self.faces: Faces = np.asarray(getattr(self._decoded, "faces", []), np.int32).reshape(-1, 3)

    def attribute(self, unique_id: int) -> Table:
        """The attribute's values, one row for each vertex."""
        attribute = self._decoded.get_attribute_by_unique_id(unique_id)
        if attribute is None:
            raise InputError(f"its Draco data has no attribute {unique_id}.")
        return np.asarray(attribute["data"])
