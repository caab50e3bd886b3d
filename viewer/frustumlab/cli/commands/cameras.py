"""`frustumlab cameras`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from frustumlab.cli.flag_values import parse_size
from frustumlab.cli.output import print_json, print_note
from frustumlab.cli.source import add_dataset_flags
from frustumlab.common.errors import InputError
from frustumlab.common.numbers import brief
from frustumlab.formats.cameras import read_dataset
from frustumlab.formats.models import read_model
from frustumlab.formats.sources import with_poses_read_as

if TYPE_CHECKING:
    from frustumlab.camera.dataset import Dataset
    from frustumlab.camera.listed_camera import ListedCamera

SUMMARY = "list the cameras of a calibration or a dataset"


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", type=Path, metavar="SOURCE", help="a camera file, or a dataset's folder")
    add("--size", type=parse_size, metavar="WxH", help="the images' size, where the file gives none")
    add_dataset_flags(parser)
    add("--conventions", action="store_true", help="rank the ways to read the poses, by the evidence")
    add("--json", action="store_true", help="print JSON")


def run(arguments: Namespace) -> int:
    from frustumlab.camera.listed_camera import listed_camera

    dataset = read_dataset(arguments.source)
    if arguments.size:
        dataset = dataset.with_size_where_open(arguments.size)
    if arguments.poses:
        dataset = with_poses_read_as(dataset, arguments.poses)
    if arguments.conventions:
        return _rank_conventions(dataset, arguments)
    if arguments.model:
        raise InputError("--model is evidence for --conventions, and changes no camera.")
    cameras = [listed_camera(dataset, index) for index in range(len(dataset.cameras))]
    notes = dataset.notes()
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
    numbers = ["?" if number is None else brief(number, 6) for number in (camera.fx, camera.fy, camera.cx, camera.cy)]
    vectors = [
        "?" if vector is None else ",".join(brief(round(number, 9), 4) for number in vector.tolist())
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
