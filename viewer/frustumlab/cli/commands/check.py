"""`frustumlab check`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from frustumlab.cli.output import print_json, print_note
from frustumlab.cli.source import add_source_flags, frame_of, open_from_flags, print_notes
from frustumlab.common.errors import InputError
from frustumlab.formats.scene_file import write_scene
from frustumlab.formats.scene_paths import files_of
from frustumlab.formats.sources import Opened

SUMMARY = "say what is wrong with the picture, and in a program, at which line"


def add_flags(parser: ArgumentParser) -> None:
    add_source_flags(parser)
    add = parser.add_argument
    add("more", nargs="*", type=Path, metavar="MORE", help="further files of the same program")
    add("--json", action="store_true", help="print JSON")
    add("--fix", type=Path, metavar="FILE", help="write the mended scene, or a program's mended source")
    add("--diff", action="store_true", help="print the edits that mend a program, for git apply")


def run(arguments: Namespace) -> int:
    opened = open_from_flags(arguments)
    if opened.program:
        from frustumlab.cli import check_program

        return check_program.run(opened.program, opened.files, arguments)
    if arguments.diff:
        raise InputError("--diff needs a program as SOURCE.")
    print_notes(opened, arguments)
    return _check_scene(opened, arguments)


def _check_scene(opened: Opened, arguments: Namespace) -> int:
    from frustumlab.analysis import findings
    from frustumlab.analysis.conventions.check import check_with_dataset
    from frustumlab.analysis.conventions.finding import CODE as POSE_CONVENTION
    from frustumlab.analysis.dataset_notes import reprojection_note
    from frustumlab.cli.findings_output import finding_as_json, print_findings
    from frustumlab.cli.goals_output import goals_as_json, print_goals

    frame = frame_of(opened, arguments)
    print_note(frame.photo_misfit)
    print_note(reprojection_note(frame))
    report = check_with_dataset(frame)
    assumed = _assumed_of_calibration(opened)
    verdict = "incomplete" if assumed else "clean"
    result: dict[str, Any] = {
        "findings": [finding_as_json(frame.scene, finding) for finding in report.findings],
        "verdict": "faults" if report.problems else verdict,
        "read": [],
        "assumed": [{"line": None, "text": text, "file": None} for text in assumed],
        "unchecked": [],
    }
    if arguments.fix:
        of_poses = [each.fix for each in report.findings if each.code == POSE_CONVENTION and each.fix]
        applied, after = findings.mend(frame.with_scene(of_poses[0].scene) if of_poses else frame)
        applied = [*of_poses, *applied]
        inputs = [*opened.files, *files_of(frame.scene, frame.assets)]
        write_scene(after.scene, arguments.fix, original=opened.scene_file, inputs=inputs)
        result["fixed"] = [fix.label for fix in applied]
        result["left"] = [finding_as_json(after.scene, finding) for finding in after.problems]
    goals = goals_as_json(frame, is_clean=not report.problems)
    if arguments.json:
        print_json(result | goals)
    else:
        print_findings(report.findings)
        if not report.findings:
            print(
                "Nothing wrong was found, but the calibration is incomplete." if assumed else "Nothing wrong was found."
            )
        print_goals(goals)
        if arguments.fix:
            print(f"\nWrote {arguments.fix}: {'; '.join(result['fixed']) or 'no change'}.")
            print("Still wrong:" if after.problems else "It is clean.")
            print_findings(after.problems)
    if report.problems:
        return 1
    return 4 if assumed else 0


def _assumed_of_calibration(opened: Opened) -> list[str]:
    """What stands in for the intrinsics that a camera file leaves open. Having no pose is normal for one."""
    gaps = opened.dataset.cameras[opened.camera_index].calibration.gaps() if opened.dataset else {}
    return [f"{gap} {stand_in}" for gap, stand_in in gaps.items()]
