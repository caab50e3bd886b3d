"""PLY, text or binary in either byte order."""

import re
from pathlib import Path

import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.files import MEGABYTE
from frustumlab.formats.models.common import Model, as_positions, check_counts, color_bytes
from frustumlab.formats.models.ply_rows import Columns, Element, Property, check_room, read_rows
from frustumlab.formats.models.polygons import triangle_counts, triangulate
from frustumlab.formats.models.text import Words, line_blocks, refuse_wide_text
from frustumlab.geometry.linalg import Array
from frustumlab.geometry.mesh import Mesh

_ORDERS = {"ascii": "", "binary_little_endian": "<", "binary_big_endian": ">"}
_TYPES = {
    name: code
    for code, names in {
        "i1": "char int8",
        "u1": "uchar uint8",
        "i2": "short int16",
        "u2": "ushort uint16",
        "i4": "int int32",
        "u4": "uint uint32",
        "i8": "int64",
        "u8": "uint64",
        "f4": "float float32",
        "f8": "double float64",
    }.items()
    for name in names.split()
}
_END = re.compile(rb"(?<=[\r\n])[ \t]*end_header[ \t]*(\r\n|\n|\r|\Z)")


def read_ply(path: Path, progress: Progress) -> Model:
    with path.open("rb") as file:
        head = file.read(MEGABYTE)
    refuse_wide_text(head)
    if not head.removeprefix(b"\xef\xbb\xbf").lstrip().lower().startswith(b"ply"):
        raise InputError('it does not begin with "ply".')
    if not (end := _END.search(head)):
        raise InputError('its header has no "end_header". Is it cut off?')
    lines = head[: end.start()].splitlines()
    is_text, elements = _read_header(lines)
    counts = {element.name: element.count for element in elements}
    if counts.get("tristrips"):
        raise InputError("PLY triangle strips are not read. Export the model with faces.")
    room = path.stat().st_size - end.end()
    for element in elements:
        check_room(element, (room + 1) * (4 if is_text else 1))  # a number in text takes two bytes or more
    check_counts(counts.get("face", 0), counts.get("vertex", 0))
    if is_text:
        # As one row of doubles, text reads just as binary does.
        blocks = (Words(block, line) for block, line in line_blocks(path, progress, end.end(), len(lines) + 2))
        data = np.concatenate([np.zeros(0), *(words.numbers(np.arange(len(words.counts))) for words in blocks)]).view(
            np.uint8
        )
    else:
        data = np.fromfile(path, np.uint8, offset=end.end())
    tables, offset = {}, 0
    for element in elements:
        tables[element.name], offset = read_rows(data, offset, element, progress)
    return Model(_mesh(tables.get("vertex", {}), tables.get("face", {}), elements, progress))


def _read_header(lines: list[bytes]) -> tuple[bool, list[Element]]:
    order: str | None = None
    elements: list[Element] = []

    def stored(name: str) -> str:
        return order + _TYPES[name] if order else "=f8"

    for number, line in enumerate(lines, 1):
        try:
            match line.decode(errors="replace").lower().split():
                case ["format", kind, *_]:
                    order = _ORDERS[kind]
                case ["element", name, count] if int(count) >= 0:
                    elements.append(Element(name, int(count), []))
                case ["property", "list", count, kind, name] if _TYPES[count][0] != "f":
                    elements[-1].properties.append(Property(name, _TYPES[kind], stored(kind), stored(count)))
                case ["property", kind, name]:
                    elements[-1].properties.append(Property(name, _TYPES[kind], stored(kind)))
                case ["format" | "element" | "property", *_]:
                    raise ValueError
        except (KeyError, IndexError, ValueError):
            raise InputError(
                f"line {number}, `{line.decode(errors='replace')[:60]}`: this is not a PLY declaration."
            ) from None
    if order is None:
        raise InputError('its header has no "format" line.')
    for element in elements:
        if element.count and not element.properties and element.name in ("vertex", "face"):
            raise InputError(f'its header gives "{element.name}" no properties.')
    return not order, [element for element in elements if element.count and element.properties]


def _mesh(vertex: Columns, face: Columns, elements: list[Element], progress: Progress) -> Mesh:
    if not all(name in vertex and vertex[name][1] is None for name in "xyz"):
        raise InputError("it has no vertices with x, y and z.")
    vertices = np.column_stack([as_positions(vertex[name][0]) for name in "xyz"])
    declared = {(element.name, item.name): item.declared for element in elements for item in element.properties}
    vertex_colors = _colors(vertex, "vertex", declared)
    if not face:
        return Mesh(vertices, vertex_colors=vertex_colors)
    corners, sizes = face.get("vertex_indices") or face.get("vertex_index") or (vertices, None)
    if sizes is None:
        raise InputError('its faces have no list "vertex_indices".')
    lowest, highest = corners.min(initial=0), corners.max(initial=0)
    if not 0 <= lowest <= highest < len(vertices):
        raise InputError(
            f"a face uses vertex {lowest or highest:.0f}, but there are {len(vertices):,}, counted from 0."
        )
    faces = triangulate(vertices, corners.astype(np.int32).ravel(), sizes, progress)
    face_colors = None if vertex_colors is not None else _colors(face, "face", declared)
    if face_colors is not None:
        face_colors = np.repeat(face_colors, triangle_counts(sizes), axis=0)
    return Mesh(vertices, faces, vertex_colors=vertex_colors, face_colors=face_colors)


def _colors(columns: Columns, element: str, declared: dict[tuple[str, str], str]) -> Array | None:
    for names in (("red", "green", "blue"), ("diffuse_red", "diffuse_green", "diffuse_blue"), ("r", "g", "b")):
        if all(name in columns and columns[name][1] is None for name in names):
            values, kind = np.column_stack([columns[name][0] for name in names]), declared[element, names[0]]
            if values.dtype == np.uint8:
                return values
            full = 1 if kind[0] == "f" and values.max() <= 1.5 else 65535 if values.max() > 255 else 255
            return color_bytes(as_positions(values) / full)
    return None
