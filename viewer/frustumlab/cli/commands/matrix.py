"""`frustumlab matrix`."""

from argparse import ArgumentParser, Namespace

import numpy as np

from frustumlab.camera.clip_rules import API_NAMES
from frustumlab.camera.distortion import describe_distortion
from frustumlab.cli.output import print_json
from frustumlab.cli.source import add_source_flags, frame_from_flags
from frustumlab.common.numbers import number_text
from frustumlab.geometry.arrays import Matrix3, Matrix4
from frustumlab.scene.frame import Frame
from frustumlab.scene.objects import model_matrices

SUMMARY = "print the matrices, or code for them"
_TARGET_NAMES = (
    "android-kotlin, android-java, glm, webgl, threejs, vulkan, direct3d, metal, webgpu, numpy, opencv, latex, c,"
    " java or python"
)


def add_flags(parser: ArgumentParser) -> None:
    add_source_flags(parser)
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--json", action="store_true", help="print JSON")
    group.add_argument("--as", dest="target", metavar="TARGET", help=f"print code: {_TARGET_NAMES}")


def run(arguments: Namespace) -> int:
    from frustumlab.codegen import write_code

    frame = frame_from_flags(arguments, with_assets=False)
    if arguments.target is not None:
        print(write_code(frame.shown_pass, arguments.target), end="")
    elif arguments.json:
        _print_as_json(frame)
    else:
        _print_as_text(frame)
    return 0


def _print_as_json(frame: Frame) -> None:
    from frustumlab.camera.pinhole import intrinsics_of

    intrinsics = intrinsics_of(frame.shown_camera)
    print_json(
        {
            "projection": frame.shown_camera.projection,
            "view": frame.shown_camera.view,
            "models": model_matrices(frame.scene.objects, frame.time),
            "k": intrinsics.k() if intrinsics else None,
        }
    )


def _print_as_text(frame: Frame) -> None:
    from frustumlab.camera.pinhole import intrinsics_of

    width, height = frame.shown_camera.size
    _print_matrix(
        f"Projection, for {API_NAMES[frame.shown_pass.state.api]} at {width}x{height}", frame.shown_camera.projection
    )
    view = frame.shown_camera.view
    _print_matrix("View", np.where(np.abs(view) < 1e-12, 0, view))  # a file's rotation is kept to 14 digits
    intrinsics = intrinsics_of(frame.shown_camera)
    if intrinsics is None:
        return
    focal_mm = 36 * intrinsics.fx / intrinsics.width
    _print_matrix(f"K, like a {number_text(focal_mm, 3)} mm lens on a sensor 36 mm wide", intrinsics.k())
    if distortion := describe_distortion(intrinsics):
        print(distortion)


def _print_matrix(title: str, matrix: Matrix3 | Matrix4) -> None:
    print(title)
    for row in matrix.round(15):
        print("".join(f"{number_text(cell, 7):>15}" for cell in row))
