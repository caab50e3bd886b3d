"""The checks, one a file. Each looks at one group of draws, and yields what it finds.

They run in the order of the pipeline, since a cause comes before its effects.
"""

from collections.abc import Callable, Iterator

from frustumlab.analysis.findings.checks import (
    angle_unit,
    api_mismatch,
    aspect_mismatch,
    behind_camera,
    camera_degenerate,
    camera_inside,
    clipped,
    depth_not_cleared,
    depth_state,
    edge_on,
    fov_out_of_range,
    matrix_singular,
    matrix_transposed,
    near_far_order,
    near_not_positive,
    no_projection,
    outside_view,
    too_small,
    viewport_mismatch,
    winding,
    z_fighting,
)
from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding

Check = Callable[[RasterEvidence], Iterator[Finding]]

# Whether the matrices make sense at all. The first error among these ends them, and skips the next list.
MATRIX_CHECKS: list[Check] = [
    camera_degenerate.check,
    matrix_transposed.check,
    near_not_positive.check,
    near_far_order.check,
    matrix_singular.check,
    no_projection.check,
    angle_unit.check,
    fov_out_of_range.check,
]
# Whether a sensible projection suits the API and the viewport.
PROJECTION_CHECKS: list[Check] = [
    api_mismatch.check,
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
]
