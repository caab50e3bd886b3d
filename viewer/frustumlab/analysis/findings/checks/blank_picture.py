"""`blank-picture`: the net below the named causes. Nothing is seen, and it says at which stage that comes about."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from frustumlab.analysis.depth_test import Fate
from frustumlab.analysis.findings.evidence import RasterEvidence
from frustumlab.analysis.findings.finding import Finding, Fix
from frustumlab.analysis.findings.fixes import (
    framing_fix,
    keep_color_fix,
    new_perspective_fix,
    pose_fix,
    scene_with_keys,
    scene_with_objects,
    state_fix,
)
from frustumlab.analysis.findings.sample import RasterSample
from frustumlab.analysis.findings.visibility import RasterisedFrame, picture_of, shows_plenty
from frustumlab.common.errors import Progress
from frustumlab.common.numbers import counted, number_text
from frustumlab.editing.navigation import orbit
from frustumlab.geometry import linalg
from frustumlab.geometry.colors import rgb
from frustumlab.scene.pass_tables import key_in_pass


@dataclass(frozen=True, eq=False)
class _Stage:
    """The last stage of the pipeline that anything reaches."""

    text: str
    evidence: RasterEvidence  # of the group that gets there
    fixes: list[Fix] = field(default_factory=list)  # worth trying, besides moving the camera
    is_certain: bool = True


def check(all_evidence: list[RasterEvidence], progress: Progress) -> Finding | None:
    """Unlike the other checks it looks at the whole frame, and only at the frame's own moment."""
    frame = all_evidence[0].frame
    if not frame.scene.objects or any(frame.assets.mesh_of(item) is None for item in frame.scene.objects):
        return None
    if not frame.draws:
        return _finding(_no_draws(all_evidence[0]), progress)
    with_draws = [evidence for evidence in all_evidence if evidence.group.draws]
    if len(with_draws) > 1 and (finding := _lost_group(with_draws, progress)):
        return finding
    last = with_draws[-1]
    if frame.display.draw_limit is None and shows_plenty(last.samples[0]):
        return None
    picture = picture_of(frame, progress)
    return _finding(_last_stage(with_draws, picture), progress) if picture.is_blank else None


def _lost_group(with_draws: list[RasterEvidence], progress: Progress) -> Finding | None:
    """A group that never gets as far as the depth test. An overlay must not hide that the scene under it is gone."""
    for evidence in with_draws:
        fates = np.concatenate([sample.fate for sample in evidence.samples])
        is_behind = (evidence.group.corners_clip[..., 3] <= 0).all()
        if not (is_behind or (len(fates) and fates.max() <= Fate.culled)):
            continue
        reason = "all that lies in view is clipped by near or far, or culled"
        if is_behind:
            reason = "the matrices give every vertex a w of 0 or less"
        draw_indices = range(len(evidence.group.draws))
        fix = framing_fix(evidence, "Frame the objects", draw_indices)
        after = evidence.frame.with_scene(fix.scene)
        first = evidence.group.passes[0]
        shows = RasterSample(after, after.group_of(first.index), progress).is_kept.any()
        message = f"Nothing of {first.title} is seen: {reason}."
        return Finding(
            "blank-picture",
            "error",
            message,
            fix if shows else None,
            evidence.objects(draw_indices),
            pass_index=first.index,
        )
    return None


def _finding(stage: _Stage, progress: Progress) -> Finding:
    evidence, frame = stage.evidence, stage.evidence.frame
    fixes = (fix for fix in _fixes_to_try(stage) if not picture_of(frame.with_scene(fix.scene), progress).is_blank)
    start = "Nothing is seen" if stage.is_certain else "Little or nothing is seen"
    if evidence.group.is_spinning.any():
        start += f" at {number_text(frame.time)} s"
    return Finding(
        "blank-picture",
        "error" if stage.is_certain else "warning",
        f"{start}: {stage.text}.",
        next(fixes, None),
        evidence.objects(range(len(evidence.group.draws))),
        pass_index=evidence.group.passes[0].index,
    )


def _fixes_to_try(stage: _Stage) -> Iterator[Fix]:
    yield from stage.fixes
    evidence = stage.evidence
    if evidence.group.draws:
        yield framing_fix(evidence, "Frame the objects", range(len(evidence.group.draws)))
        yield pose_fix(evidence, "Look from another side", orbit(evidence.group, -20, 20))
        yield new_perspective_fix(evidence)


def _no_draws(evidence: RasterEvidence) -> _Stage:
    objects = evidence.frame.scene.objects
    if any(item.passes for item in objects):
        return _Stage("no object that a pass draws has a whole triangle, line or point", evidence)
    scene = scene_with_objects(evidence, {index: {"passes": (0,)} for index in range(len(objects))})
    return _Stage(
        "no object is in any pass", evidence, [Fix("Draw them in the first pass", scene, "glDrawArrays(...);")]
    )


def _last_stage(with_draws: list[RasterEvidence], picture: RasterisedFrame) -> _Stage:
    frame, fate = with_draws[0].frame, picture.outcome.fate
    if frame.display.draw_limit is not None and not all(evidence.is_blank for evidence in with_draws):
        fix = Fix("Draw everything", scene_with_keys(with_draws[0], {"display.draw_limit": None}), "glDrawArrays(...);")
        text = f"the draw order is stopped after {counted(frame.display.draw_limit, 'primitive')}"
        if not len(picture.winners.fragment_indices):
            return _Stage(text, with_draws[0], [fix])
    if not len(fate):
        return _before_rasterising(with_draws[0])
    fragment_index = int(fate.argmax())
    render_pass = frame.passes[picture.fragments.pass_index[fragment_index]]
    evidence = next(each for each in with_draws if render_pass.index in each.group.pass_indices)
    state, camera = render_pass.state, evidence.camera
    if fate[fragment_index] == Fate.clipped:
        low, high = (number_text(depth, 9) for depth in (picture.fragments.depth.min(), picture.fragments.depth.max()))
        return _Stage(
            f"near and far clip everything. Its depths run from {low} to {high}, and 0 to 1 is kept", evidence
        )
    if fate[fragment_index] == Fate.culled:
        fix = state_fix(evidence, render_pass, "Turn culling off", cull="none")
        return _Stage(f"every triangle that is not clipped is culled as a {state.cull} face", evidence, [fix])
    if fate[fragment_index] == Fate.failed:
        depth, stored = picture.fragments.depth[fragment_index], picture.outcome.stored[fragment_index]
        text = (
            f"every fragment fails the depth test. One has the depth {number_text(depth, 9)}, the"
            f" buffer holds {number_text(stored, 9)}, and the function is {state.depth_func}"
        )
        usual = {"depth_func": camera.fitting_depth_funcs[0], "clear_depth": camera.far_depth}
        return _Stage(text, evidence, [state_fix(evidence, render_pass, "Use the usual depth test", **usual)])
    if fate[fragment_index] == Fate.overwritten:
        clearing = frame.passes[picture.outcome.cleared_by.max()]
        return _Stage(
            f"the clear of {clearing.title} wipes all that was drawn", evidence, [keep_color_fix(evidence, clearing)]
        )
    return _after_depth_test(evidence, picture)


def _before_rasterising(evidence: RasterEvidence) -> _Stage:
    clip = evidence.group.corners_clip
    if not linalg.is_finite(clip):
        return _Stage("the matrices give coordinates that are not finite", evidence)
    if (clip[..., 3] <= 0).all():
        return _Stage("the matrices give every vertex a w of 0 or less, as for a point behind the eye", evidence)
    if not evidence.samples[0].is_between_sides.any():
        return _Stage("clipping leaves nothing between the picture's sides", evidence)
    return _Stage("what lies in view is too small or too thin to cover the centre of any pixel", evidence)


def _after_depth_test(evidence: RasterEvidence, picture: RasterisedFrame) -> _Stage:
    winners, frame = picture.winners, evidence.frame
    if not winners.is_painted.any():
        key = key_in_pass(frame.scene, evidence.group.passes[-1].index, "style.wireframe")
        fix = Fix(
            "Fill the faces", scene_with_keys(evidence, {key: False}), "glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);"
        )
        return _Stage("the style is wireframe, and no outline is in view and passes the depth test", evidence, [fix])
    if not (winners.is_painted & winners.has_contrast).any():
        objects = {
            frame.draws[draw_index].object_index
            for draw_index in np.unique(picture.fragments.draw[winners.fragment_indices])
        }
        color = "#202020" if sum(rgb(frame.background)) > 1.5 else "#e0e0e0"
        scene = scene_with_objects(evidence, {index: {"color": color} for index in objects})
        line = f"glColor3f({', '.join(number_text(part, 2) for part in rgb(color))});"
        return _Stage("all that shows has the background's colour", evidence, [Fix(f"Draw it in {color}", scene, line)])
    if not winners.is_sure.any():
        text = "the numbers need more range or digits than 32-bit floats have, so rounding decides what is drawn"
        return _Stage(text, evidence, is_certain=False)
    return _Stage(f"the objects cover only {counted(int(winners.is_sure.sum()), 'pixel')}", evidence, is_certain=False)
