"""How things move from each of the pipeline's spaces to the next, as matrices, so that lines stay straight.

They are drawn in one right-handed space with y up. Where the next space has an axis the other way round, as clip
space has z, the drawing keeps its place and the axis's arrow turns round instead.
"""

import numpy as np

from frustumlab.camera.draw_camera import DrawCamera
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Floats, Matrix4

OBJECT, WORLD, EYE, CLIP, NDC, WINDOW = range(6)


def progress(stage: float, space: int) -> float:
    """How far things have come on their way into this space from the one before: 0 to 1."""
    return min(max(stage - space + 1, 0.0), 1.0)


def partway(matrix: Matrix4, fraction: float) -> Matrix4:
    """This fraction of an affine matrix. Its rotation turns; blended cell by cell, it would shrink on the way."""
    if fraction in (0, 1):
        return matrix if fraction else np.eye(4)
    left, _, right = np.linalg.svd(matrix[:3, :3])
    left[:, 2] *= np.sign(np.linalg.det(left @ right))  # a mirror is left to the stretch
    turn = np.eye(4)
    turn[:3, :3] = left @ right
    axis = linalg.rotation_vector(turn)
    degrees = np.degrees(linalg.length(axis))
    result = (1 - fraction) * np.eye(4) + fraction * turn.T @ matrix
    if degrees > 1e-9:
        result = linalg.rotation(axis, fraction * degrees) @ result
    result[:3, 3] = fraction * matrix[:3, 3]
    return np.asarray(result)


def axis_signs(camera: DrawCamera) -> Floats:
    """For x, y and z of clip space and NDC: 1 if it is drawn the way that eye space's runs, and -1 if not."""
    z_grows_with_distance = 1 if camera.nearer_is_less else -1
    return np.array([1, -1 if camera.rules.y_down else 1, z_grows_with_distance * camera.forward_z])


def viewport_matrix(camera: DrawCamera) -> Matrix4:
    """From the API's NDC to pixels from the image's top left, and depth from 0 to 1."""
    left, top, width, height = camera.viewport
    centre = linalg.translation((left + width / 2, top + height / 2, 0.5))
    return np.asarray(centre @ linalg.scaling(width / 2, -height / 2, 0.5) @ camera.rules.to_opengl())


def ndc_to_drawn(camera: DrawCamera, stage: float) -> Matrix4:
    """From the API's NDC to where it is drawn. On the way to the window, the cube takes the viewport's shape."""
    stretch = camera.aspect ** progress(stage, WINDOW)
    return linalg.scaling(*(axis_signs(camera) * (stretch, 1, 1)))


def eye_to_drawn(camera: DrawCamera, stage: float, typical_distance: float) -> Matrix4:
    """From eye space to where it is drawn, for a stage from eye space on. Clip space is drawn without its w."""
    to_ndc = ndc_to_drawn(camera, stage) @ camera.projection
    without_w = np.vstack([to_ndc[:3], (0, 0, 0, 1)])
    if stage <= CLIP:
        return np.asarray(np.eye(4) + progress(stage, CLIP) * (without_w - np.eye(4)))
    # With both scaled to give the same w halfway along the frustum, the divide seems to go at an even pace.
    typical_w = abs(to_ndc[3] @ (0, 0, camera.forward_z * typical_distance, 1)) or 1.0
    fraction = progress(stage, NDC)
    return np.asarray((1 - fraction) * without_w + fraction * to_ndc / typical_w)
