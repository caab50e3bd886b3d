"""`matrix`, `check` and `trace`."""

import textwrap
from argparse import Namespace
from typing import TYPE_CHECKING, Any

from frustumlab.camera.clip_rules import API_NAMES
from frustumlab.cli.common import frame_from, print_json
from frustumlab.common.numbers import brief, brief_vector, counted
from frustumlab.formats.scene_file import write_scene
from frustumlab.geometry.linalg import Array
from frustumlab.records.keys import differences
from frustumlab.scene.frame import Frame

if TYPE_CHECKING:
    from frustumlab.analysis.findings.model import Finding


def _print_matrix(title: str, rows: Array) -> None:
    print(title, *("".join(f"{brief(cell, 7):>15}" for cell in row) for row in rows.round(15)), sep="\n")


def matrix(arguments: Namespace) -> None:
    from frustumlab.camera.distortion import describe_distortion
    from frustumlab.codegen import write_code
    from frustumlab.scene.pinhole import intrinsics_of

    frame = frame_from(arguments, with_assets=False)
    intrinsics = intrinsics_of(frame)
    if arguments.target is not None:
        print(write_code(frame, arguments.target), end="")
    elif arguments.json:
        models = [item.matrix(frame.time) for item in frame.scene.objects]
        print_json(
            {
                "projection": frame.projection,
                "view": frame.view,
                "models": models,
                "k": intrinsics.k() if intrinsics else None,
            }
        )
    else:
        _print_matrix(
            f"Projection, for {API_NAMES[frame.scene.state.api]} at {frame.size[0]}x{frame.size[1]}", frame.projection
        )
        _print_matrix("View", frame.view)
        if intrinsics is not None:
            _print_matrix(
                f"K, like a {brief(36 * intrinsics.fx / intrinsics.width, 3)} mm lens on a sensor 36 mm wide",
                intrinsics.k(),
            )
            print(describe_distortion(intrinsics), end="\n" * bool(describe_distortion(intrinsics)))


def _as_json(frame: Frame, finding: "Finding") -> dict[str, Any]:
    fix = finding.fix and {
        "label": finding.fix.label,
        "line": finding.fix.line,
        "set": differences(frame.scene, finding.fix.scene),
    }
    return {key: getattr(finding, key) for key in ("code", "severity", "message", "objects", "caused_by")} | {
        "fix": fix
    }


def _print_finding(finding: "Finding") -> None:
    indent = "    " * bool(finding.caused_by)
    print(
        textwrap.fill(
            f"{'so ' * bool(indent)}{finding.severity} {finding.code}: {finding.message}",
            100,
            initial_indent=indent,
            subsequent_indent=indent + "    ",
        )
    )
    if finding.fix and not indent:
        print(f"    Fix: {finding.fix.label}.", textwrap.indent(finding.fix.line, " " * 9), sep="\n")


def check(arguments: Namespace) -> int:
    from frustumlab.analysis import findings

    frame = frame_from(arguments)
    report = findings.check(frame)
    result: dict[str, Any] = {"findings": [_as_json(frame, finding) for finding in report.findings]}
    if arguments.fix:
        applied, after = findings.mend(frame)
        write_scene(after.scene, arguments.fix)
        result |= {
            "fixed": [fix.label for fix in applied],
            "left": [_as_json(frame.showing(after.scene), each) for each in after.problems],
        }
    if arguments.json:
        print_json(result)
    else:
        for finding in report.findings:
            _print_finding(finding)
        if not report.findings:
            print("Nothing wrong was found.")
        if arguments.fix:
            print(f"\nWrote {arguments.fix}: {'; '.join(result['fixed']) or 'no change'}.")
            print("Still wrong:" if after.problems else "It is clean.")
            for finding in after.problems:
                _print_finding(finding)
    return 1 if report.problems else 0


def trace(arguments: Namespace) -> None:
    frame = frame_from(arguments, with_assets=arguments.pixel is not None)
    (_trace_point if arguments.pixel is None else _trace_pixel)(frame, arguments)


def _trace_point(frame: Frame, arguments: Namespace) -> None:
    from frustumlab.analysis.vertex_trace import trace_vertex

    path = trace_vertex(frame, arguments.point)
    if arguments.json:
        print_json(
            dict(path.stages())
            | {"inside": path.inside, "clipped_by": [each.plane for each in path.inequalities if not each.holds]}
        )
    else:
        print(*(f"{name:<7}{brief_vector(values, 7)}" for name, values in path.stages()), path.verdict(), sep="\n")


def _trace_pixel(frame: Frame, arguments: Namespace) -> None:
    from frustumlab.analysis.pixel_history import pixel_history

    history = pixel_history(frame, arguments.pixel)
    if arguments.json:
        keys = ("object", "triangle", "depth", "stored", "distance", "fate")
        fragments = [{key: getattr(hit, key) for key in keys} for hit in history.hits]
        print_json({"fragments": fragments, "visible": history.visible.object if history.visible else None})
        return
    print(f"Pixel {arguments.pixel[0]},{arguments.pixel[1]}: {counted(len(history.hits), 'fragment')}, in draw order.")
    for hit in history.hits:
        name = frame.scene.objects[hit.object].name
        print(f"  {hit.fate:<12}{name}, triangle {hit.triangle}, depth {brief(hit.depth, 7)}: {hit.why}")
    print(history.summary)
