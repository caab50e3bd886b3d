"""Findings about where the objects are: behind, around, cut off, beside or too small."""

import math
from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.depth_test import Fate
from frustumlab.analysis.findings.fixes import aim_fix, camera_fix, planes_fix, projection_fix, roomy_far, roomy_near
from frustumlab.analysis.findings.model import Finding, Fix
from frustumlab.analysis.findings.survey import Survey
from frustumlab.camera.projections import ProjectionMatrix
from frustumlab.common.numbers import brief, brief_vector, percent, round_up
from frustumlab.editing.navigation import framed, orbit
from frustumlab.geometry.linalg import as_rows, box_corners, transform
from frustumlab.scene.frame import Placed


def _indices(items: list[Placed]) -> tuple[int, ...]:
    return tuple(item.index for item in items)


def _behind(survey: Survey) -> list[Placed]:
    return [
        item
        for place, item in enumerate(survey.frame.placed)
        if all(m.frame.distance(m.frame.placed[place].corners_eye).max() < 0 for m in survey)
        and not survey.is_drawn(item)
    ]


def behind_camera(survey: Survey) -> Iterator[Finding]:
    frame, behind = survey.frame, _behind(survey)
    if not behind:
        return
    others = [item for item in frame.placed if item not in behind]
    distance = -max(float(frame.distance(item.corners_eye).mean()) for item in behind)
    message = (
        f"{survey.names(_indices(behind))} {'is' if len(behind) == 1 else 'are'} {brief(distance, 3)} behind the eye."
    )
    if others and len(survey.sighted(others)):
        fix = camera_fix("Frame all the objects", framed(frame))
        yield Finding("behind-camera", "note", message, fix, _indices(behind))
        return
    if frame.lens is not None and frame.lens.left_handed:
        message += (
            " The projection is left-handed and looks down +z, but the view matrix is right-handed and puts the scene"
            " at -z."
        )
        mended = ProjectionMatrix(rows=as_rows(frame.projection * (1, 1, -1, 1)))
        fix = projection_fix(
            survey,
            "Make the projection right-handed",
            mended,
            "XMMatrixPerspectiveFovRH(...)  // or glm::perspectiveRH, to match the view",
        )
    else:
        message += (
            " The camera looks down -z in eye space. A left-handed view matrix, or the camera's pose in place of its"
            " inverse, does this too."
        )
        fix = aim_fix(survey, behind)
    yield Finding("behind-camera", "error", message, fix, _indices(behind), ("eye",))


def surrounding(survey: Survey) -> list[Placed]:
    """Closed objects that every ray leaves more often than it enters."""
    moment, lens = survey.first, survey.frame.lens
    found = []
    for item in survey.frame.placed if lens is not None and lens.perspective else ():
        own = moment.fragments.object == item.index
        if own.sum() >= 0.98 * moment.grid.count and survey.frame.distance(item.corners_eye).min() < 0:
            crossings = np.bincount(moment.fragments.sample[own], minlength=moment.grid.count)
            if (crossings % 2).mean() > 0.98 and (item.mesh.topology.neighbour >= 0).mean() > 0.999:
                found.append(item)
    return found


def camera_inside(survey: Survey) -> Iterator[Finding]:
    moment, cull = survey.first, survey.scene.state.cull
    for item in surrounding(survey):
        walls = moment.nearest(moment.fragments.object == item.index)
        if moment.fragments.is_front[walls].mean() > 0.5 and cull != "front":
            continue  # a room, made to be seen from inside
        others_show = (moment.fragments.object[moment.winner[moment.winner >= 0]] != item.index).any()
        is_sky = others_show or (cull == "front" and not moment.fragments.is_culled[walls].any())
        effect = "so only its inner sides face the camera"
        if (moment.fate[walls] == Fate.clipped).all():
            effect += ", and those are clipped"
        elif moment.fragments.is_culled[walls].any():
            effect += ", and culling removes those"
        size = brief_vector(np.ptp(item.mesh.bounds, axis=0) * np.abs(item.object.scale), 3)
        message = f"The eye is inside {survey.names((item.index,))}, which measures {size}, {effect}."
        fix = camera_fix("Move the camera outside", framed(survey.frame, [item]))
        yield Finding("camera-inside", "note" if is_sky else "warning", message, fix, (item.index,), ("eye",))
        return


def clipped(survey: Survey) -> Iterator[Finding]:
    lens = survey.frame.lens
    if lens is None or not lens.near < lens.far:
        return
    for plane in ("near", "far"):
        if finding := _clipped_by(survey, plane, getattr(lens, plane)):
            yield finding


def _clipped_by(survey: Survey, plane: str, at: float) -> Finding | None:
    sign, behind = (-1 if plane == "near" else 1), _indices(_behind(survey))
    for moment in survey:
        would_show = ~moment.fragments.is_culled & ~np.isin(moment.fragments.object, behind)
        rows = moment.nearest(would_show)
        rows = rows[(moment.fate[rows] == Fate.clipped) & (sign * (moment.distance[rows] - at) > 0)]
        objects, distances = moment.objects(rows), moment.distance[rows]
        if not len(rows) and survey.is_blank:  # what is cut off may be too small to meet a sample
            sighted = {item.index: moment.sighted(item) for item in moment.frame.placed if item.index not in behind}
            objects = tuple(index for index, each in sighted.items() if len(each) and (sign * (each - at) > 0).all())
            distances = np.concatenate([distances, *(sighted[index] for index in objects)])
        if objects:
            break
    else:
        return None
    extreme = float(distances.min() if plane == "near" else distances.max())
    share = moment.share(rows, would_show) if len(rows) else 1.0
    amount = "all of the picture" if share == 1 else f"{percent(share)} of what would be seen"
    reach = "comes as close as" if plane == "near" else "reaches"
    message = (
        f"The {plane} plane, at {brief(at)}, cuts away {amount}: {survey.names(objects)} {reach} {brief(extreme, 3)}."
    )
    if plane == "far":
        fix = planes_fix(survey, far=roomy_far(survey))
    else:
        fix = planes_fix(survey, near=roomy_near(survey) if extreme > 0 else -round_up(2 * abs(extreme) or 1))
    region = moment.region(rows) if len(rows) else None
    return Finding(f"clipped-{plane}", "error" if share == 1 else "warning", message, fix, objects, (plane,), region)


def outside_view(survey: Survey) -> Iterator[Finding]:
    frame, behind = survey.frame, _behind(survey)
    ahead = [item for item in frame.placed if item not in behind]
    if not ahead or not frame.is_drawable or len(survey.sighted(ahead)):
        return
    centre = min((item.corners_eye.mean(axis=0) for item in ahead), key=lambda point: math.hypot(*point[:2]))
    sides = (("left of", "right of"), ("below", "above"))
    axis = int(np.abs(centre[:2]).argmax())
    message = (
        f"Everything is outside the picture's sides. The nearest object is {brief(abs(centre[axis]), 3)}"
        f" {sides[axis][int(centre[axis] > 0)]} the line of sight, at a distance of"
        f" {brief(float(frame.distance(centre)), 3)}."
    )
    yield Finding("outside-view", "error", message, aim_fix(survey, ahead), _indices(ahead), ("sides",))


def edge_on(survey: Survey) -> Iterator[Finding]:
    """Flat objects whose plane goes through the eye, with nothing else to see."""
    if any(len(moment.fragments) for moment in survey) or not len(survey.sighted()):
        return
    items = [item for item in survey.frame.placed if len(survey.sighted([item]))]
    corners = [transform(item.to_clip[[0, 1, 3]], box_corners(item.mesh.bounds)) for item in items]
    if all(np.isfinite(each).all() and np.linalg.matrix_rank(each, rtol=1e-9) == 2 for each in corners):
        message = f"The camera sees {survey.names(_indices(items))} exactly edge on, so it covers no pixel."
        fix = camera_fix("Move the camera out of its plane", orbit(survey.scene, -20, 20))
        yield Finding("too-small", "warning", message, fix, _indices(items), ("eye",))


def too_small(survey: Survey) -> Iterator[Finding]:
    frame = survey.frame
    in_view = [
        item for item in frame.placed if len(survey.first.sighted(survey.first.frame.placed[frame.placed.index(item)]))
    ]
    extents = {item.index: float(np.ptp(frame.window_bounds(item), axis=0).max()) for item in in_view}
    small = [item for item in in_view if extents[item.index] <= 2.5 and np.ptp(item.mesh.bounds, axis=0).any()]
    if not small or min(frame.size) < 16:
        return
    first = small[0]
    message = (
        f"{survey.names((first.index,))} is in view, but only {brief(extents[first.index], 2)} pixels across: it"
        f" measures {brief(2 * first.sphere[1], 2)} and is {brief(float(frame.distance(first.corners_eye).mean()), 3)}"
        " away. Are the model and the camera in different units, such as metres and millimetres?"
    )
    fix = camera_fix("Move the camera closer", framed(frame, [first]))
    if (lens := frame.showing(fix.scene).lens) and not lens.perspective:  # where closer is no larger
        box = brief_vector((lens.left, lens.right, lens.bottom, lens.top, lens.near, lens.far))
        fix = Fix("Fit the projection around it", fix.scene, f"projection = ortho{box};\n{fix.line}")
    yield Finding("too-small", "warning" if len(small) == len(in_view) else "note", message, fix, _indices(small))
