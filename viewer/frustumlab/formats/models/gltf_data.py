"""A glTF or GLB file's document, buffers and accessors."""

import base64
import re
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

import msgspec
import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.formats.files import about, checked_size
from frustumlab.formats.models.common import MOST_BYTES, side_file
from frustumlab.formats.models.gltf_schema import Document, Preamble, Stored
from frustumlab.formats.models.text import refuse_wide_text
from frustumlab.geometry.linalg import Array

Item = TypeVar("Item")

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5124: "<i4", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}
_REFUSED = {"draco": "Draco compression", "meshopt": "meshopt compression", "gpu_instancing": "GPU instancing"}


def pick(items: Sequence[Item], index: int, what: str) -> Item:
    if index >= len(items):
        raise InputError(f"it refers to {what} {index}, but has {len(items)}, counted from 0.")
    return items[index]


class GltfData:
    def __init__(self, path: Path) -> None:
        self._path, self._buffers = path, dict[int, Array]()
        data = np.fromfile(path, np.uint8)
        refuse_wide_text(data[:4].tobytes())
        self._binary: Array | None
        text, self._binary = _chunks(data) if data[:4].tobytes() == b"glTF" else (data, None)
        source = str(text.data, "utf-8-sig", "replace").rstrip("\0")
        try:
            _check_readable(msgspec.json.decode(source, type=Preamble))
            self.document = msgspec.json.decode(source, type=Document)
        except msgspec.MsgspecError as error:
            raise InputError(f"it is not valid glTF: {error}.") from None

    def count(self, index: int) -> int:
        """An accessor's length, once the file is known to hold that much."""
        accessor = pick(self.document.accessors, index, "accessor")
        if accessor.buffer_view is not None:
            self._view(accessor, accessor.component_type, accessor.count, _WIDTHS.get(accessor.type, 1))
        elif accessor.sparse is None:
            raise InputError(f"accessor {index} has no data.")
        return accessor.count

    def read(self, index: int, *types: str) -> Array:
        accessor = pick(self.document.accessors, index, "accessor")
        if accessor.type not in types:
            raise InputError(f"accessor {index} is {accessor.type[:20]} where {types[0]} is needed.")
        kind, width = accessor.component_type, _WIDTHS[accessor.type]
        if accessor.buffer_view is None:
            values = np.zeros((accessor.count, width), _COMPONENTS[kind])
        else:
            values = self._view(accessor, kind, accessor.count, width)
        if sparse := accessor.sparse:
            places = self._view(sparse.indices, sparse.indices.component_type, sparse.count, 1)[:, 0]
            if places.dtype.kind != "u" or (places >= accessor.count).any():
                raise InputError(f"accessor {index} has a sparse index out of range.")
            values = values.copy()
            values[places] = self._view(sparse.values, kind, sparse.count, width)
        if accessor.normalized and values.dtype.kind != "f":
            return np.asarray(np.maximum(values / np.float32(np.iinfo(values.dtype).max), -1))
        return values

    def _view(self, stored: Stored, kind: int, count: int, width: int) -> Array:
        if stored.buffer_view is None:
            raise InputError("a sparse accessor has no buffer view.")
        view = pick(self.document.buffer_views, stored.buffer_view, "buffer view")
        data = self._buffer(view.buffer)[view.byte_offset : view.byte_offset + view.byte_length]
        component = np.dtype(_COMPONENTS[kind])
        size = component.itemsize * width
        stride = max(view.byte_stride, size)
        if not count:
            return np.zeros((0, width), component)
        if stored.byte_offset + stride * (count - 1) + size > len(data):
            raise InputError(f"an accessor claims {count:,} values, more than buffer view {stored.buffer_view} holds.")
        return np.ndarray((count, width), component, data, stored.byte_offset, (stride, component.itemsize))

    def _buffer(self, index: int) -> Array:
        if index not in self._buffers:
            buffer = pick(self.document.buffers, index, "buffer")
            data = self._binary if buffer.uri is None else self._fetch(buffer.uri)
            if data is None or len(data) < buffer.byte_length:
                held = 0 if data is None else len(data)
                raise InputError(
                    f"buffer {index} claims {buffer.byte_length:,} bytes, but has {held:,}. Is it cut off?"
                )
            self._buffers[index] = data
        return self._buffers[index]

    def _fetch(self, uri: str) -> Array:
        if uri.startswith("data:"):
            try:
                return np.frombuffer(base64.b64decode(unquote(uri.partition(",")[2]) + "=="), np.uint8)
            except ValueError:
                raise InputError("a buffer's data URI is not base64.") from None
        if re.match(r"[a-zA-Z][\w+.-]*:", uri):
            raise InputError(f'"{uri[:80]}" is outside the model\'s folder, and is not read.')
        path = side_file(self._path, unquote(uri))
        with about(path):
            checked_size(path, MOST_BYTES)
            return np.fromfile(path, np.uint8)


def _check_readable(preamble: Preamble) -> None:
    version = str(preamble.asset.get("version", "2.0"))
    if not version.startswith("2"):
        raise InputError(f"glTF {version[:10]} is not read. Export the model as glTF 2.0.")
    for extension in preamble.extensions_required:
        for word, name in _REFUSED.items():
            if word in extension:
                raise InputError(f"it uses {name} ({extension}), which is not read. Export it without.")


def _chunks(data: Array) -> tuple[Array, Array | None]:
    if len(data) < 20:
        raise InputError("it is cut off inside its header.")
    version, total = struct.unpack_from("<II", data.data, 4)
    if version != 2:
        raise InputError(f"GLB version {version} is not read. Export the model as glTF 2.0.")
    if total > len(data):
        raise InputError(f"its header claims {total:,} bytes, but the file has {len(data):,}. Is it cut off?")
    chunks: list[Array] = []
    offset = 12
    while offset + 8 <= total and len(chunks) < 2:
        (size,) = struct.unpack_from("<I", data.data, offset)
        chunks.append(data[offset + 8 : offset + 8 + size])
        offset += 8 + size
    if not chunks or offset > len(data):
        raise InputError("a chunk claims more bytes than the file has. Is it cut off?")
    return chunks[0], chunks[1] if len(chunks) > 1 else None
