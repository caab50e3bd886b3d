"""PLY, text or binary in either byte order."""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from frustumlab.common.errors import InputError, Progress
from frustumlab.formats.files import MEGABYTE
from frustumlab.formats.models.model import Model, as_float32, check_counts, color_bytes
from frustumlab.formats.models.ply_rows import Columns, Element, Property, check_fits, read_rows
from frustumlab.formats.models.polygons import triangle_counts, triangulate
from frustumlab.formats.models.text_blocks import Words, line_blocks, refuse_utf16
from frustumlab.geometry.arrays import Colors, Table
from frustumlab.geometry.mesh import Mesh

_BYTE_ORDERS = {"ascii": "", "binary_little_endian": "<", "binary_big_endian": ">"}
_TYPES = {
    "char": "i1",
    "int8": "i1",
    "uchar": "u1",
    "uint8": "u1",
    "short": "i2",
    "int16": "i2",
    "ushort": "u2",
    "uint16": "u2",
    "int": "i4",
    "int32": "i4",
    "uint": "u4",
    "uint32": "u4",
    "int64": "i8",
    "uint64": "u8",
    "float": "f4",
    "float32": "f4",
    "double": "f8",
    "float64": "f8",
}
_HEADER_END = re.compile(rb"(?<=[\r\n])[ \t]*end_header[ \t]*(\r\n|\n|\r|\Z)")


def read_ply(path: Path, progress: Progress) -> Model:
    with path.open("rb") as file:
        head = file.read(MEGABYTE)
    refuse_utf16(head)
    if not head.removeprefix(codecs.BOM_UTF8).lstrip().lower().startswith(b"ply"):
        raise InputError('it does not begin with "ply".')
    if not (end := _HEADER_END.search(head)):
        raise InputError('its header has no "end_header". Is it cut off?')
    lines = head[: end.start()].splitlines()
    is_text, elements = _read_header(lines)
    counts = {element.name: element.count for element in elements}
    if counts.get("tristrips"):
        raise InputError("PLY triangle strips are not read. Export the model with faces.")
    room = path.stat().st_size - end.end() + 1  # the last line may lack its end
    if is_text:
        room *= 4  # a number takes two bytes or more as text, and eight once it is read
    for element in elements:
        check_fits(element, room)
    check_counts(counts.get("face", 0), counts.get("vertex", 0))
    if is_text:
        # As one row of doubles, text reads just as binary does.
        blocks = (Words(block, line) for block, line in line_blocks(path, progress, end.end(), len(lines) + 2))
        numbers = [words.numbers(np.arange(len(words.counts))) for words in blocks]
        data = np.concatenate([np.zeros(0), *numbers]).view(np.uint8)
        numbers.clear()  # frees a second copy of every number
    else:
        data = np.fromfile(path, np.uint8, offset=end.end())
    tables = {}
    offset = 0
    for element in elements:
        tables[element.name], offset = read_rows(data, offset, element, progress)
    return Model(_mesh(tables.get("vertex", {}), tables.get("face", {}), elements, progress))


def _read_header(lines: list[bytes]) -> tuple[bool, list[Element]]:
    """Whether the data is text, and the elements that hold any."""
    order: str | None = None
    elements: list[Element] = []

    def stored_type(name: str) -> str:
        return order + _TYPES[name] if order else "=f8"

    for number, line in enumerate(lines, 1):
        try:
            match line.decode(errors="replace").lower().split():
                case ["format", kind, *_]:
                    order = _BYTE_ORDERS[kind]
                case ["element", name, count] if int(count) >= 0:
                    elements.append(Element(name, int(count), []))
                case ["property", "list", count, kind, name] if _TYPES[count][0] != "f":
                    elements[-1].properties.append(Property(name, _TYPES[kind], stored_type(kind), stored_type(count)))
                case ["property", kind, name]:
                    elements[-1].properties.append(Property(name, _TYPES[kind], stored_type(kind)))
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
    if not _has_single_values(vertex, "xyz"):
        raise InputError("it has no vertices with x, y and z.")
    vertices = np.column_stack([as_float32(vertex[name].values) for name in "xyz"])
    declared = {(element.name, item.name): item.declared_type for element in elements for item in element.properties}
    vertex_colors = _colors(vertex, "vertex", declared)
    if not face:
        return Mesh(vertices, vertex_colors=vertex_colors)
    indices = face.get("vertex_indices") or face.get("vertex_index")
    if indices is None or indices.lengths is None:
        raise InputError('its faces have no list "vertex_indices".')
    corners = indices.values
    sizes = indices.lengths
    lowest = corners.min(initial=0)
    highest = corners.max(initial=0)
    if not 0 <= lowest <= highest < len(vertices):
        bad_index = lowest if lowest < 0 else highest
        raise InputError(f"a face uses vertex {bad_index:.0f}, but there are {len(vertices):,}, counted from 0.")
    if corners.dtype.kind == "f" and (corners % 1).any():
        raise InputError(f"a face uses vertex {corners[corners % 1 > 0][0]:g}, which is not a whole number.")
    faces = triangulate(vertices, corners.astype(np.int32).ravel(), sizes, progress)
    face_colors = None if vertex_colors is not None else _colors(face, "face", declared)
    if face_colors is not None:
        face_colors = np.repeat(face_colors, triangle_counts(sizes), axis=0)
    mesh = Mesh(vertices, faces, vertex_colors=vertex_colors, face_colors=face_colors)
    if _has_single_values(face, ["double_sided"]):
        mesh.double_sided = np.repeat(face["double_sided"].values != 0, triangle_counts(sizes))
    return mesh


def _colors(columns: Columns, element: str, declared: dict[tuple[str, str], str]) -> Colors | None:
    for names in (("red", "green", "blue"), ("diffuse_red", "diffuse_green", "diffuse_blue"), ("r", "g", "b")):
        if _has_single_values(columns, names):
            values = np.column_stack([columns[name].values for name in names])
            if values.dtype == np.uint8:
                return values
            return color_bytes(as_float32(values) / _full_intensity(values, declared[element, names[0]]))
    return None


def _has_single_values(columns: Columns, names: Iterable[str]) -> bool:
    """Whether all of these properties are present, and none is a list."""
    return all(name in columns and columns[name].lengths is None for name in names)


def _full_intensity(values: Table, declared_type: str) -> int:
    """The value that stands for full intensity in these colours, which PLY does not state."""
    if declared_type.startswith("f") and values.max() <= 1.5:
        return 1
    if values.max() > 255:
        return 65535
    return 255
