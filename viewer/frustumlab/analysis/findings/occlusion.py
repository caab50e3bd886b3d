"""Findings where far things cover near ones because the depth test is missing or set wrongly."""

from collections.abc import Iterator

import numpy as np

from frustumlab.analysis.findings.fixes import state_fix
from frustumlab.analysis.findings.model import Finding
from frustumlab.analysis.findings.survey import Moment, Survey
from frustumlab.common.numbers import brief, percent
from frustumlab.geometry.linalg import Array
from frustumlab.geometry.mesh import QUICK_TRIANGLES
from frustumlab.scene.settings import cleared_depth, is_testing_depth

_FEWEST_SAMPLES = 3


def _wrongly_covered(moment: Moment) -> Array:
    """The nearest fragments in whose place something else shows, or nothing."""
    nearest = moment.nearest(moment.is_drawn)
    shown = moment.winner[moment.fragments.sample[nearest]]
    is_behind = moment.distance[shown] > moment.distance[nearest] + 1e-6 * np.abs(moment.distance[nearest])
    return np.asarray(nearest[(shown < 0) | (is_behind & moment.look_different(nearest, shown))])


def _lines_showing_through(survey: Survey, moment: Moment) -> Array:
    """Hidden fragments that lie on a line, which is drawn over what hides it."""
    style, fragments = survey.scene.style, moment.fragments
    hidden = moment.is_drawn.copy()
    hidden[moment.nearest(moment.is_drawn)] = False
    if style.wireframe:
        return np.flatnonzero(hidden & (not style.see_through))
    on_line = np.zeros(len(fragments), bool)
    for item in moment.frame.placed if style.edges else ():
        own = np.flatnonzero(hidden & (fragments.object == item.index))
        if len(own) and 0 < len(item.mesh.faces) <= QUICK_TRIANGLES:
            opposite = (fragments.weights[own].argmin(axis=1) + 1) % 3
            on_line[own] = np.isin(3 * fragments.triangle[own] + opposite, item.mesh.topology.line_sides)
    return np.flatnonzero(on_line & (fragments.weights.min(axis=1) < 0.03))


def _evidence(survey: Survey, *, lines_too: bool) -> tuple[str, Moment, Array] | None:
    for moment in survey:
        rows = _wrongly_covered(moment)
        if len(rows) >= _FEWEST_SAMPLES and not (survey.scene.style.wireframe and lines_too):
            is_empty = (moment.winner[moment.fragments.sample[rows]] < 0).all()
            effect = "nothing is drawn" if is_empty else "far surfaces cover near ones"
            return (f"{effect} in {percent(moment.share(rows, moment.is_drawn))} of the objects' pixels", moment, rows)
    for moment in survey if lines_too else ():
        if len(rows := _lines_showing_through(survey, moment)) >= _FEWEST_SAMPLES:
            return "hidden edges show through", moment, rows
    return None


def depth_state(survey: Survey) -> Iterator[Finding]:
    state, nearer_is_less = survey.scene.state, survey.frame.nearer_is_less
    funcs, far_depth = (("less", "lequal"), 1.0) if nearer_is_less else (("greater", "gequal"), 0.0)
    func = state.depth_func if state.depth_func in funcs else funcs[0]
    misfit = func != state.depth_func or cleared_depth(state) != far_depth
    is_missing = not (is_testing_depth(state) and state.depth_write)
    if not (misfit or is_missing) or not (
        found := _evidence(survey, lines_too=is_missing or state.depth_func == "always")
    ):
        return
    effect, moment, rows = found
    if is_missing:
        cause, label = "The depth test is off", "Turn on the depth test"
        if not state.depth_bits:
            cause = "There is no depth buffer" + ", even though the test is enabled" * state.depth_test
            label = "Use a 24-bit depth buffer"
        elif state.depth_test:
            cause, label = "Depth writes are off, and the test only ever meets the clear value", "Turn on depth writes"
        code, message = "no-depth-test", f"{cause}, so what is drawn last wins: {effect}."
        fix = state_fix(survey, label, depth_bits=state.depth_bits or 24, depth_test=True, depth_write=True)
    else:
        code = "depth-compare"
        message = (
            f"With this projection, nearer means a {'smaller' if nearer_is_less else 'larger'} depth, and the far plane"
            f" is at {far_depth:g}. The function is {state.depth_func} and the clear value {brief(state.clear_depth)},"
            f" so {effect}."
        )
        changes = [f"the function {func}"] * (func != state.depth_func) + [f"the clear value {far_depth:g}"] * (
            cleared_depth(state) != far_depth
        )
        fix = state_fix(survey, "Use " + " and ".join(changes), depth_func=func, clear_depth=far_depth)
    yield Finding(code, "error", message, fix, moment.objects(rows), region=moment.region(rows))
