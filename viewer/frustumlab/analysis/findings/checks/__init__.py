"""The checks, one a file. Each looks at one group of draws, and yields what it finds.

They run in the order of the pipeline, since a cause comes before its effects. Last comes blank_picture.py, which
looks at the whole frame if none of them explains an empty picture.
"""

from collections.abc import Callable, Iterator

from frustumlab.analysis.findings.checks import (
    angle_unit,
    api_mismatch,
    aspect_mismatch,
    behind_camera,
    camera_degenerate,
    camera_inside,
    cleared_away,
    clipped,
    depth_not_cleared,
    depth_state,
    edge_on,
    fov_out_of_range,
    matrix_not_finite,
    matrix_singular,
    matrix_transposed,
    near_far_order,
    near_not_positive,
    no_projection,
    outside_view,
    picture_flipped,
    principal_point,
    projection_malformed,
    too_small,
    view_malformed,
    viewport_mismatch,
    winding,
    z_fighting,
)
from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding

Check = Callable[[RasterEvidence], Iterator[Finding]]

# Whether the matrices make sense at all. Once one of these finds an error, the rest of this list and PROJECTION_CHECKS
# are skipped, as their numbers would mean nothing. Only aspect_mismatch still runs, if the aspect was given by itself.
MATRIX_CHECKS: list[Check] = [
    camera_degenerate.check,
    projection_malformed.check,
    view_malformed.check,
    matrix_transposed.check,
    near_not_positive.check,
    near_far_order.check,
    matrix_singular.check,
    no_projection.check,
    angle_unit.check,
    fov_out_of_range.check,
    matrix_not_finite.check,
]
# Whether a sensible projection suits the API and the viewport.
PROJECTION_CHECKS: list[Check] = [
    api_mismatch.check,
    picture_flipped.check,
    principal_point.check,
    aspect_mismatch.check,
]
# What happens to the objects. These run whenever the matrices are finite.
PICTURE_CHECKS: list[Check] = [
    viewport_mismatch.check,
    behind_camera.check,
    camera_inside.check,
    outside_view.check,
    clipped.check,
    too_small.check,
    edge_on.check,
    winding.check,
    depth_not_cleared.check,
    depth_state.check,
    z_fighting.check,
    cleared_away.check,
]
