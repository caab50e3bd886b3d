"""The viewer's one light. It repeats shaded() in shaders/mesh.frag: change both together."""

import numpy as np

from frustumlab.geometry.arrays import Floats, Points3

_LIGHT_EYE = np.array([-0.18, 0.3, 0.937])


def brightness(unit_normals_eye: Points3) -> Floats:
    """The factor on each surface's colour. Both sides are lit alike."""
    return np.asarray(0.48 + 0.52 * np.abs(unit_normals_eye @ _LIGHT_EYE))
