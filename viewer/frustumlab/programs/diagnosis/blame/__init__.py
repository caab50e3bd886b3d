"""Leads a finding about the scene back to the line that caused it, and proposes edits there."""

from collections.abc import Callable

import numpy as np

from frustumlab.analysis.findings.finding import Finding
from frustumlab.programs.diagnosis.blame import lens, placement, state
from frustumlab.programs.diagnosis.blame.case import Case
from frustumlab.programs.diagnosis.fault import Fault
from frustumlab.programs.diagnosis.reading import Reading
from frustumlab.programs.origins import Part

_PICTURE: tuple[Part, ...] = ("projection", "view", "model", "geometry")


def _near_plane_or_camera(case: Case) -> Fault:
    """No near plane helps an eye that lies in a surface, and the scene's fix then moves the camera."""
    is_camera_moved = not np.array_equal(case.camera.view, case.mended_camera.view)
    return placement.camera(case) if is_camera_moved else lens.planes(case)


# By code: what finds the line, and the parts that the finding rests on.
_BLAME: dict[str, tuple[Callable[[Case], Fault], tuple[Part, ...]]] = {
    "near-not-positive": (lens.planes, ()),
    "near-far-order": (lens.swapped_planes, ()),
    "clipped-near": (_near_plane_or_camera, _PICTURE),
    "clipped-far": (lens.planes, _PICTURE),
    "z-fighting": (lens.precision, _PICTURE),
    "fov-out-of-range": (lens.field_of_view, ("projection",)),
    "angle-unit": (lens.angle_unit, ("projection",)),
    "aspect-mismatch": (lens.aspect, ("projection", "aspect")),
    "picture-flipped": (lens.flipped, ("projection",)),
    "projection-malformed": (lens.cells, ()),
    "api-mismatch": (lens.api, ("projection", "flow")),
    "no-projection": (lens.missing, (*_PICTURE, "flow")),
    "view-malformed": (placement.view_cells, ("view",)),
    "matrix-singular": (placement.flattened, ()),
    "matrix-transposed": (placement.camera, ()),
    "matrix-not-finite": (placement.camera, ()),
    "camera-degenerate": (placement.camera, ()),
    "behind-camera": (placement.camera, (*_PICTURE, "flow")),
    "outside-view": (placement.camera, (*_PICTURE, "flow")),
    "camera-inside": (placement.camera, (*_PICTURE, "flow")),
    "too-small": (placement.camera, _PICTURE),
    "coplanar": (placement.coplanar, ("model", "geometry")),
    "inside-out": (state.inside_out, ("geometry", "state", "view", "model")),
    "mixed-winding": (Case.at_geometry, ("geometry",)),
    "no-depth-test": (state.no_depth_test, ("geometry", "view", "state", "flow")),
    "depth-compare": (state.depth_compare, ("projection", "state")),
    "depth-not-cleared": (state.depth_not_cleared, (*_PICTURE, "state")),
    "viewport-mismatch": (state.viewport, ("aspect",)),
    "blank-picture": (state.blank, (*_PICTURE, "state", "flow")),
}


def blame(reading: Reading, finding: Finding) -> Fault:
    find_line, rests_on = _BLAME.get(finding.code, (Case.at_draw, _PICTURE))
    return find_line(Case(reading, finding, rests_on))
