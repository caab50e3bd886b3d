"""`no-depth-test` and `depth-compare`: far things cover near ones, because the depth test is missing or set wrongly."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.analysis.findings.fixes import state_fix
from frustumlab.analysis.findings.sample import RasterSample, is_on_edge_line
from frustumlab.common.numbers import number_text, percent
from frustumlab.geometry.arrays import Indices
from frustumlab.scene.draw import RenderPass

_FEWEST_SAMPLES = 3
_NEAR_A_SIDE = 0.03  # a fragment with a corner weight below this lies on the opposite side


@dataclass(frozen=True, eq=False)
class _Harm:
    """What is seen to go wrong, and at which fragments."""

    effect: str
    sample: RasterSample
    fragment_indices: Indices


def check(evidence: RasterEvidence) -> Iterator[Finding]:
    # A pass may be meant to cover another, as an overlay or a sky is, so each is judged by itself.
    for render_pass in evidence.group.passes:
        if render_pass.state.is_writing_depth:
            finding = _wrong_comparison(evidence, render_pass)
        else:
            finding = _missing_test(evidence, render_pass)
        if finding:
            yield finding


def _missing_test(evidence: RasterEvidence, render_pass: RenderPass) -> Finding | None:
    state = render_pass.state
    harm = _harm_when_all_passes(evidence, render_pass)
    if harm is None:
        return None
    cause, label = "The depth test is off", "Turn on the depth test"
    if not state.depth_bits:
        cause, label = "There is no depth buffer", "Use a 24-bit depth buffer"
        if state.depth_test:
            cause += ", even though the test is enabled"
    elif state.depth_test:
        cause, label = "Depth writes are off, and the test only ever meets the clear value", "Turn on depth writes"
    fix = state_fix(evidence, render_pass, label, depth_bits=state.depth_bits or 24, depth_test=True, depth_write=True)
    message = f"{cause}, so what is drawn last wins: {harm.effect}."
    return _finding(evidence, render_pass, "no-depth-test", message, fix, harm)


def _wrong_comparison(evidence: RasterEvidence, render_pass: RenderPass) -> Finding | None:
    camera, func, cleared = evidence.camera, render_pass.state.depth_func, evidence.clearing_pass.state
    right_func = func if func in camera.fitting_depth_funcs else camera.fitting_depth_funcs[0]
    changes = []
    if func != right_func:
        changes.append(f"the function {right_func}")
    if cleared.cleared_depth != camera.far_depth:
        changes.append(f"the clear value {camera.far_depth:g}")
    if not changes:
        return None
    harm = _harm_when_all_passes(evidence, render_pass) if func == "always" else _wrong_faces(evidence, render_pass)
    if harm is None:
        return None
    message = (
        f"With this projection, nearer means a {'smaller' if camera.nearer_is_less else 'larger'} depth, and the far"
        f" plane is at {camera.far_depth:g}. The function is {func} and the clear value"
        f" {number_text(cleared.clear_depth)}, so {harm.effect}."
    )
    label = "Use " + " and ".join(changes)
    fix = state_fix(evidence, render_pass, label, depth_func=right_func, clear_depth=camera.far_depth)
    return _finding(evidence, render_pass, "depth-compare", message, fix, harm)


def _finding(
    evidence: RasterEvidence, render_pass: RenderPass, code: str, message: str, fix: Fix, harm: _Harm
) -> Finding:
    objects, region = (
        evidence.objects(harm.sample.draws_of(harm.fragment_indices)),
        harm.sample.region(harm.fragment_indices),
    )
    return Finding(code, "error", message, fix, objects, region=region, pass_index=render_pass.index)


def _harm_when_all_passes(evidence: RasterEvidence, render_pass: RenderPass) -> _Harm | None:
    """The harm where no fragment is rejected: to the faces, or else to the lines."""
    is_own = np.array([draw.pass_index == render_pass.index for draw in evidence.group.draws], bool)
    if evidence.is_flat_on[is_own].all() and not evidence.is_blank:
        return None  # a 2D picture is painted in order, whatever its depths
    if not render_pass.style.wireframe and (harm := _wrong_faces(evidence, render_pass)):
        return harm
    for sample in evidence.samples:
        fragment_indices = _hidden_on_lines(sample, render_pass)
        if len(fragment_indices) >= _FEWEST_SAMPLES:
            return _Harm("hidden edges show through", sample, fragment_indices)
    return None


def _wrong_faces(evidence: RasterEvidence, render_pass: RenderPass) -> _Harm | None:
    """The pass's nearest fragments in whose place a farther one of its own shows, or nothing."""
    for sample in evidence.samples:
        is_own = sample.is_drawn & (sample.fragments.pass_index == render_pass.index)
        nearest = sample.nearest(is_own)
        nearest = nearest[~sample.is_hidden_by_earlier_group[nearest]]
        shown = sample.winner[sample.fragments.sample[nearest]]
        is_farther = sample.distance[shown] > sample.distance[nearest] + 1e-6 * np.abs(sample.distance[nearest])
        is_wrong = (shown < 0) | (is_own[shown] & is_farther & sample.look_different(nearest, shown))
        if is_wrong.sum() >= _FEWEST_SAMPLES:
            effect = "nothing is drawn" if (shown[is_wrong] < 0).all() else "far surfaces cover near ones"
            fraction = percent(sample.fraction(nearest[is_wrong], is_own))
            return _Harm(f"{effect} in {fraction} of the objects' pixels", sample, nearest[is_wrong])
    return None


def _hidden_on_lines(sample: RasterSample, render_pass: RenderPass) -> Indices:
    """The pass's hidden fragments that lie on a line, which is drawn over what hides it."""
    style, fragments = render_pass.style, sample.fragments
    is_hidden = sample.is_drawn & (fragments.pass_index == render_pass.index)
    is_hidden[sample.nearest(is_hidden)] = False
    if style.wireframe:
        return np.zeros(0, int) if style.see_through else np.flatnonzero(is_hidden)
    if not style.edges:
        return np.zeros(0, int)
    fragment_indices = np.flatnonzero(is_hidden & (fragments.weights.min(axis=1) < _NEAR_A_SIDE))
    return fragment_indices[is_on_edge_line(sample.group.draws, fragments, fragment_indices)]
