"""`frustumlab cameras`."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Set
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from frustumlab.cli.output import print_json, print_note
from frustumlab.cli.source import add_source_flags, frame_of, open_and_print_notes, values_from_flags
from frustumlab.common.errors import InputError, suggestion
from frustumlab.common.numbers import number_text
from frustumlab.editing.viewpoint import Viewpoints
from frustumlab.formats.files import errors_naming
from frustumlab.formats.given_values import LENS_KEYS, POSE_KEYS, dataset_with_values
from frustumlab.formats.models import read_model
from frustumlab.formats.sources import dataset_in, with_poses_read_as

if TYPE_CHECKING:
    from frustumlab.camera.dataset import Dataset
    from frustumlab.camera.listed_camera import ListedCamera

SUMMARY = "list the cameras of a calibration or a dataset, or convert them"


def add_flags(parser: ArgumentParser) -> None:
    add_source_flags(parser)
    add = parser.add_argument
    add("--conventions", action="store_true", help="rank the ways to read the poses, by the evidence")
    add("--json", action="store_true", help="print JSON")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="write them: .yaml for OpenCV, .json for transforms.json, or a folder for COLMAP's text",
    )


def run(arguments: Namespace) -> int:
    from frustumlab.analysis.conventions.misreading import misreading_note
    from frustumlab.camera.listed_camera import listed_camera
    from frustumlab.formats.cameras.writers import write_cameras

    dataset = _dataset(arguments)
    if arguments.poses:
        dataset = with_poses_read_as(dataset, arguments.poses)
    if arguments.conventions and arguments.output:
        raise InputError("--conventions writes nothing. Choose a reading with --poses, and write that.")
    if arguments.conventions:
        return _rank_conventions(dataset, arguments)
    if arguments.model:
        raise InputError("--model is evidence for --conventions, and changes no camera.")
    notes = dataset.notes()
    with suppress(InputError):  # a camera that is too large to draw cannot be judged, but can be listed
        if not arguments.poses and (note := misreading_note(dataset)):
            notes.append(note)
    if arguments.output:
        notes += write_cameras(dataset, arguments.output)
    if arguments.json or not arguments.output:
        cameras = [listed_camera(dataset, index) for index in range(len(dataset.cameras))]
        if arguments.json:
            print_json({"format": dataset.format, "cameras": [vars(camera) for camera in cameras], "notes": notes})
        else:
            _print_table(dataset, cameras)
    for note in notes:
        print_note(note)
    return 0


def _rank_conventions(dataset: "Dataset", arguments: Namespace) -> int:
    from frustumlab.analysis.conventions.ranking import rank_readings
    from frustumlab.cli.conventions_output import print_ranking, ranking_as_json

    if dataset.poses is None:
        raise InputError(f"{arguments.source}: it gives no poses, so there is no convention to settle.")
    ranking = rank_readings(dataset, read_model(arguments.model).mesh.sampled_vertices if arguments.model else None)
    if arguments.json:
        print_json(ranking_as_json(ranking))
    else:
        print_ranking(ranking)
    return 0


def _dataset(arguments: Namespace) -> "Dataset":
    """A camera file's or glTF file's cameras with the flags applied, or the one camera of any other source."""
    from frustumlab.formats.cameras.scene_camera import dataset_of_model, dataset_of_scene

    dataset = dataset_in(Path(arguments.source)) if arguments.source and not arguments.language else None
    if dataset is None:
        opened = open_and_print_notes(arguments)
        if not opened.viewpoints:
            return replace(dataset_of_scene(frame_of(opened, arguments, with_assets=False)), files=opened.files)
        dataset = replace(dataset_of_model(opened.viewpoints), files=opened.files)
    if arguments.camera is not None:
        with errors_naming(Path(arguments.source)):
            dataset = dataset.only(Viewpoints.in_dataset(dataset).index(arguments.camera))
    values = values_from_flags(arguments)
    _check_keys(dataset, values.keys())
    dataset = dataset_with_values(dataset, values, arguments.size, 0)
    return _with_photo(dataset, str(values["photo.path"])) if values.get("photo.path") else dataset


def _with_photo(dataset: "Dataset", path: str) -> "Dataset":
    """A lone camera takes the photo as its own. Of several, it does not say whose it is."""
    if not os.path.isfile(path):
        raise InputError(f"{path}: no such photo.")
    if len(dataset.cameras) > 1:
        return dataset
    return replace(dataset, cameras=(dataset.cameras[0].with_photo(os.path.abspath(path)),))


def _check_keys(dataset: "Dataset", keys: Set[str]) -> None:
    """Raises InputError for a `--set` that would do nothing."""
    known = (*LENS_KEYS, *POSE_KEYS, "photo.path")
    if unknown := sorted(keys - set(known)):
        raise InputError(f'--set: a camera file has no "{unknown[0]}". {suggestion(unknown[0], known)}')
    if keys & set(POSE_KEYS) and (dataset.poses or len(dataset.cameras) > 1 or not keys >= set(POSE_KEYS)):
        raise InputError("--set: camera.rvec and camera.tvec go together, to one camera of a file with no poses.")
    if ("projection.width" in keys) != ("projection.height" in keys):
        raise InputError("--set: projection.width and projection.height go together.")


def _print_table(dataset: "Dataset", cameras: list["ListedCamera"]) -> None:
    summary = f"{dataset.format}: {len(cameras):,} {'camera' if len(cameras) == 1 else 'cameras'}"
    if dataset.points:
        summary += f", {len(dataset.points.positions):,} points"
    if dataset.world:
        summary += f". The world is {dataset.world}"
    print(f"{summary}.")
    rows: list[tuple[str, ...]] = [("#", "name", "size", "fx", "fy", "cx", "cy", "lens", "centre", "forward")]
    rows += [(str(index), *_cells(camera)) for index, camera in enumerate(cameras)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def _cells(camera: "ListedCamera") -> list[str]:
    name = "".join(letter if letter.isprintable() else " " for letter in camera.name)
    size = f"{camera.width}x{camera.height}" if camera.width else "?"
    numbers = [
        "?" if number is None else number_text(number, 6) for number in (camera.fx, camera.fy, camera.cx, camera.cy)
    ]
    vectors = [
        "?" if vector is None else ",".join(number_text(round(number, 9), 4) for number in vector.tolist())
        for vector in (camera.centre, camera.forward)
    ]
    return [name, size, *numbers, _lens_name(camera), *vectors]


def _lens_name(camera: "ListedCamera") -> str:
    if camera.other_model:
        return camera.other_model
    if camera.fisheye is None:
        return "?"
    if camera.fisheye:
        return "fisheye"
    return "distorted" if any(camera.distortion) else "pinhole"
