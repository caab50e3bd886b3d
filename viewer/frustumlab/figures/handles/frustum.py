"""The handles of the near plane, the far plane and the field of view. What is grabbed stays under the pointer."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from frustumlab.camera.lens import Lens
from frustumlab.camera.projections import Projection
from frustumlab.common.numbers import number_text, significant
from frustumlab.editing.keys import edited
from frustumlab.figures.handles.flat_view import FlatView
from frustumlab.figures.handles.handle import Drag, Handle, is_on_knob, nearest_on_segments, rounded
from frustumlab.figures.palette import Palette
from frustumlab.figures.shapes import loop
from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Point2, Points2
from frustumlab.scene.frame import Frame
from frustumlab.scene.pass_tables import key_in_pass, with_tables
from frustumlab.scene.scene import Scene

_KNOB_MARGIN_PIXELS = 7  # from the view's edge
_EYE_CLEARANCE_PIXELS = 15  # a knob that would lie on the eye's is pushed out this far
_EDGE_KNOB_OFFSET_PIXELS = 4  # a knob on an edge hangs outside it, where it hides less of the picture
_LEAST_SLANT = 0.15  # of a unit's full length in the view; a direction that shows shorter points at the viewer
_FOV_KNOB_FRACTIONS = np.array([0.55, 0.45, 0.36, 0.28, 0.2, 0.13, 0.07, 0.03])  # from near to far; the first in view
_FOV_LIMITS_DEGREES = (0.1, 175.0)
_PIXELS_PER_TENTH = 40  # a plane that is dragged past the eye comes ten times as close in this many
_RETURN_FRACTION = 0.25  # of the frustum that is shown: a far plane that lies beyond has come in after this drag
_INFINITE_FAR_RATIO = 1000  # how much farther than the shown end an infinite far plane comes in from


def frustum_handles(frame: Frame, eye_space: FlatView, shown_distance: float, palette: Palette) -> list[Handle]:
    """The handles of a frustum that is drawn out to this distance."""
    camera = frame.shown_camera
    if camera.lens is None or not camera.is_finite or not 0 < shown_distance < math.inf:
        return []
    frustum = _Frustum(frame, camera.lens, eye_space, shown_distance)
    handles = frustum.plane_handle("near", palette.near), frustum.plane_handle("far", palette.far)
    return [each for each in (*handles, frustum.fov_handle(palette.frustum)) if each and linalg.is_finite(each.at)]


@dataclass(frozen=True, eq=False)
class _Frustum:
    """A ray is named by its x and y: at distance 1 under perspective, and at any distance without."""

    frame: Frame
    lens: Lens
    view: FlatView  # of eye space
    shown_distance: float

    @property
    def corner_rays(self) -> Points2:
        lens = self.lens
        rays = np.array([(lens.left, lens.bottom), (lens.right, lens.bottom), (lens.right, lens.top)])
        rays = np.vstack([rays, (lens.left, lens.top)])
        rays[:, 0] -= lens.skew * rays[:, 1] * (lens.right - lens.left) / 2
        return rays

    def pixels(self, rays: Points2, distance: float) -> Points2:
        """Where the rays are in the view, at this distance from the eye."""
        across = rays * distance if self.lens.perspective else rays
        return np.asarray(self._across(across) + self._forward * distance + self.view.matrix[:, 3])

    def _across(self, rays: Points2) -> Points2:
        return np.asarray(rays @ self.view.matrix[:, :2].T)

    @property
    def _forward(self) -> Point2:
        return np.asarray(self.view.matrix[:, 2] * self.frame.shown_camera.forward_z)

    def _outwards(self, ray: Point2) -> Point2:
        """The pixels that a point on the ray moves for each unit of distance."""
        return self._forward + self._across(ray) if self.lens.perspective else self._forward

    def _can_slide_along(self, ray: Point2) -> bool:
        return math.hypot(*self._outwards(ray)) > _LEAST_SLANT * self.view.pixels_per_unit

    def _shown(self, distance: float) -> float:
        return min(max(distance, -self.shown_distance), self.shown_distance)

    def _with_projection(self, projection: Projection) -> Scene:
        return with_tables(self.frame.scene, self.frame.shown_group.pass_indices, projection=projection)

    def plane_handle(self, name: str, color: str) -> Handle | None:
        """The handle of the "near" or the "far" plane; None if it could only move at the viewer."""
        value, corners = getattr(self.lens, name), self.corner_rays
        distance, middle, edge_middles = self._shown(value), corners.mean(axis=0), loop(corners).mean(axis=1)
        rays = [middle, *edge_middles]
        if name == "near" and abs(self.view.towards_viewer[2]) > 0.05:
            rays = [*edge_middles, middle]  # off the picture
        knobs = [(self._plane_knob(ray, middle, distance), ray) for ray in rays if self._can_slide_along(ray)]
        if not knobs:
            return None
        at, ray = max(knobs, key=lambda knob: bool(self.view.holds(knob[0], _KNOB_MARGIN_PIXELS)))  # the first in view
        text, lines = f"{name} {number_text(value)}", loop(self.pixels(corners, distance))
        dragged = partial(self._plane_dragged, name, at, ray)
        return Handle(name, text, f"projection.{name}", color, at, dragged, self._outwards(ray), lines=lines)

    def _plane_knob(self, ray: Point2, middle_ray: Point2, distance: float) -> Point2:
        if self.lens.perspective and distance >= 0:
            distance = max(distance, _EYE_CLEARANCE_PIXELS / math.hypot(*self._outwards(ray)))
        off_middle = np.nan_to_num(linalg.unit(self._across(ray - middle_ray)))
        return np.asarray(self.pixels(ray, distance) + _EDGE_KNOB_OFFSET_PIXELS * off_middle)

    def _plane_dragged(self, name: str, knob: Point2, knob_ray: Point2, drag: Drag) -> Scene:
        lens, camera = self.lens, self.frame.shown_camera
        old = getattr(lens, name)
        shown, ray, step = self._shown(old), knob_ray, drag.length_step(self.view)
        if not is_on_knob(knob, drag.start):
            edges = loop(self.corner_rays)
            index, fraction, _ = nearest_on_segments(self.pixels(edges, shown), drag.start)
            grabbed = edges[index, 0] + fraction * (edges[index, 1] - edges[index, 0])
            ray = grabbed if self._can_slide_along(grabbed) else knob_ray
        distance = shown + drag.along(self._outwards(ray))
        if old > shown and distance > (1 - _RETURN_FRACTION) * shown:
            new = _beyond_the_shown_end(old, shown, distance, drag)
        else:
            new = rounded(distance, step)
        if lens.perspective and new <= 0:
            tenths = min(max(-distance * self.view.pixels_per_unit / _PIXELS_PER_TENTH, 0), 3)
            new = significant(min(old, step) * 0.1**tenths, 2)
        # The planes never pass each other, though planes that are swapped can be put right.
        if name == "near" and lens.near < lens.far <= new:
            new = max(old, rounded(lens.far - step, step))
        if name == "far" and new <= lens.near < lens.far:
            new = min(old, rounded(lens.near + step, step))
        near, far = (new, lens.far) if name == "near" else (lens.near, new)
        if new == old or near == far:
            return self.frame.scene
        return self._with_projection(camera.given_projection.with_planes(near, far, camera.rules))

    def fov_handle(self, color: str) -> Handle | None:
        """The handle of the frustum's four edges. Its knob is on the one that stands out most."""
        lens, corners = self.lens, self.corner_rays
        near, far = self._shown(lens.near), self._shown(lens.far)
        sideways = self._across(corners)
        if math.hypot(*self._forward) > _LEAST_SLANT * self.view.pixels_per_unit:
            forward = self._forward / math.hypot(*self._forward)
            sideways = sideways - np.outer(sideways @ forward, forward)
        index = int(np.argmax(np.hypot(*sideways.T) - 0.1 * sideways[:, 1]))  # an upper one, among equals
        distances = near + (far - near) * _FOV_KNOB_FRACTIONS
        knobs = np.array([self.pixels(corners[index], distance) for distance in distances])
        is_in_view = self.view.holds(knobs, _KNOB_MARGIN_PIXELS)
        if not sideways[index].any():
            return None
        at = knobs[np.argmax(is_in_view)]
        lines = np.stack([self.pixels(corners, near), self.pixels(corners, far)], axis=1)
        from_side, from_above, _ = np.abs(self.view.towards_viewer)
        text = f"{'fov' if from_side >= from_above else 'fov y'} {number_text(abs(lens.fov_y))}°"
        if not lens.perspective:
            text = f"height {number_text(abs(lens.top - lens.bottom))}"

        def dragged(drag: Drag) -> Scene:
            grabbed = at if is_on_knob(at, drag.start) else drag.start
            edge, fraction, _ = nearest_on_segments(lines, grabbed)
            factor = self._widening(corners[edge], near + (far - near) * fraction, drag)
            return self._widened(factor, drag) if math.isfinite(factor) else self.frame.scene

        return Handle("fov", text, "projection.fov_y", color, at, dragged, sideways[index], lines=lines)

    def _widening(self, ray: Point2, distance: float, drag: Drag) -> float:
        """By what factor the ray has to move away from the axis, for its point at this distance to follow the drag.

        The drag is taken apart into a step forwards and a step sideways. If those look alike, it is all sideways.
        """
        forward, sideways = self._forward, self._across(ray)
        basis = np.column_stack([forward, sideways])
        if abs(np.linalg.det(basis)) > _LEAST_SLANT * self.view.pixels_per_unit * math.hypot(*sideways):
            ahead, aside = np.linalg.solve(basis, drag.end - drag.start)
        else:
            ahead, aside = 0.0, drag.along(sideways)
        if not self.lens.perspective:
            return float(1 + aside)
        return float(np.divide(distance + aside, max(distance + ahead, 1e-3 * distance)))

    def _widened(self, factor: float, drag: Drag) -> Scene:
        lens, projection = self.lens, self.frame.shown_camera.given_projection
        height = abs(lens.top - lens.bottom)
        if not lens.perspective:
            step = drag.length_step(self.view)
            return self._with_projection(projection.widened(max(rounded(factor * height, step), step) / height, 6))
        step = drag.step(0.1, 5.0)
        low, high = _FOV_LIMITS_DEGREES
        factor = max(factor, 1e-6)
        degrees = min(max(rounded(_fov_degrees(lens, factor), step), low, step), high)
        for _ in range(8):  # one round is exact, unless the frustum is off its axis
            factor *= math.tan(math.radians(degrees) / 2) / math.tan(math.radians(_fov_degrees(lens, factor)) / 2)
        if projection.given_fov_y is None:
            return self._with_projection(projection.widened(min(factor, 1e4), 5))
        key = key_in_pass(self.frame.scene, self.frame.display.shown_pass, "projection.fov_y")
        return edited(self.frame.scene, {key: degrees}, self.frame.size)  # by key, for the dolly zoom lock


def _fov_degrees(lens: Lens, factor: float) -> float:
    """The lens's vertical field of view, once it has been widened by the factor."""
    return max(abs(math.degrees(math.atan(factor * lens.top) - math.atan(factor * lens.bottom))), 1e-9)


def _beyond_the_shown_end(far: float, shown: float, distance: float, drag: Drag) -> float:
    """Where a plane that is too far to show goes when the frustum's shown end is dragged to this distance.

    It moves in equal ratios: it has not moved when the end has not, and meets the end after a short drag inwards.
    """
    if math.isinf(far) and distance >= shown:
        return far
    ratio = _INFINITE_FAR_RATIO if math.isinf(far) else far / shown
    power = min(1 + (distance / shown - 1) / _RETURN_FRACTION, 2)
    digits = (1 if drag.is_snapped else 3) + drag.is_fine
    return significant(distance * ratio**power, digits)
