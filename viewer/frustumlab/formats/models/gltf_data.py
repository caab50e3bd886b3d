"""A glTF or GLB file's document, buffers and accessors."""

import base64
import re
import struct
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

import msgspec
import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.formats.files import checked_size, errors_naming
from frustumlab.formats.models import MOST_BYTES
from frustumlab.formats.models.draco import DracoMesh
from frustumlab.formats.models.gltf_schema import Accessor, BufferSlice, Document, DracoData, Image, Preamble, Primitive
from frustumlab.formats.models.model import side_file, side_files
from frustumlab.formats.models.text_blocks import refuse_utf16
from frustumlab.geometry.arrays import Bytes, Table

Item = TypeVar("Item")

_COMPONENT_DTYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5124: "<i4", 5125: "<u4", 5126: "<f4"}
_COMPONENT_COUNTS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
_READ_EXTENSIONS = ("KHR_mesh_quantization", "KHR_draco_mesh_compression")
# An extension's name is VENDOR_scope_feature. These scopes neither move, add nor hide a triangle.
_IGNORED_EXTENSION = re.compile(
    r"(?i)[a-z0-9]+_(materials?|textures?|image|lights?|lightmap|techniques|blend|animation|audio|physics|xmp)(_|$)"
    r"(?!.*displacement)"
)
_EXTENSION_NAMES = {"meshopt": "meshopt compression", "gpu_instancing": "GPU instancing"}


def item_at(items: Sequence[Item], index: int, what: str) -> Item:
    """The item that the document refers to. `what` names its kind in the error if there is none."""
    if index >= len(items):
        raise InputError(f"it refers to {what} {index}, but has {len(items)}, counted from 0.")
    return items[index]


class GltfData:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._buffers: dict[int, Bytes] = {}
        self._draco_meshes: dict[int, DracoMesh] = {}  # by buffer view
        self._decoded: dict[int, tuple[Accessor, Table]] = {}  # by an accessor index that the document does not use
        data = np.fromfile(path, np.uint8)
        refuse_utf16(data[:4].tobytes())
        text = data
        self._binary: Bytes | None = None
        if data[:4].tobytes() == b"glTF":
            text, self._binary = _glb_chunks(data)
        source = str(text.data, "utf-8-sig", "replace").rstrip("\0")
        try:
            _check_readable(msgspec.json.decode(source, type=Preamble))
            self.document = msgspec.json.decode(source, type=Document)
        except msgspec.MsgspecError as error:
            raise InputError(f"it is not valid glTF: {error}.") from None

    def side_files(self) -> tuple[Path, ...]:
        """The files of the document's buffers and images."""
        uris = [buffer.uri for buffer in self.document.buffers] + [image.uri for image in self.document.images]
        return tuple(side_files(self._path, [unquote(uri) for uri in uris if uri and not uri.startswith("data:")]))

    def image_file(self, image: Image) -> BytesIO:
        if image.buffer_view is not None:
            return BytesIO(self._view_bytes(image.buffer_view).tobytes())
        return BytesIO(self._read_uri(image.uri or "data:").tobytes())

    def uncompressed(self, part: Primitive) -> Primitive:
        """The part itself or, if it is stored only as Draco, one whose accessors hold the decoded values."""
        draco = part.extensions.draco
        positions = item_at(self.document.accessors, part.attributes["POSITION"], "accessor")
        if draco is None or positions.buffer_view is not None:
            return part
        mesh = self._draco_mesh(draco)
        attributes = dict(part.attributes)
        for name in ("POSITION", "COLOR_0", "TEXCOORD_0"):
            if name in attributes and name in draco.attributes:
                accessor = item_at(self.document.accessors, attributes[name], "accessor")
                attributes[name] = self._add_decoded(accessor, mesh.attribute(draco.attributes[name]))
        if not len(mesh.faces):
            return Primitive(attributes=attributes, material=part.material, mode=0)
        indices = self._add_decoded(Accessor(count=mesh.faces.size, type="SCALAR"), mesh.faces.reshape(-1, 1))
        return Primitive(attributes=attributes, material=part.material, indices=indices)

    def _draco_mesh(self, draco: DracoData) -> DracoMesh:
        if draco.buffer_view not in self._draco_meshes:
            self._draco_meshes[draco.buffer_view] = DracoMesh(self._view_bytes(draco.buffer_view).tobytes())
        return self._draco_meshes[draco.buffer_view]

    def _add_decoded(self, accessor: Accessor, values: Table) -> int:
        if values.shape[1:] != (_COMPONENT_COUNTS.get(accessor.type),):
            raise InputError(f"its Draco data does not hold the {accessor.type[:20]} values that it declares.")
        index = -1 - len(self._decoded)
        self._decoded[index] = (accessor, values)
        return index

    def count(self, index: int) -> int:
        """An accessor's length. Raises InputError if the file does not hold that much."""
        if index in self._decoded:
            return len(self._decoded[index][1])
        accessor = item_at(self.document.accessors, index, "accessor")
        if accessor.buffer_view is not None:
            self._stored_values(
                accessor, accessor.component_type, accessor.count, _COMPONENT_COUNTS.get(accessor.type, 1)
            )
        elif accessor.sparse is None:
            raise InputError(f"accessor {index} has no data.")
        return accessor.count

    def read(self, index: int, *types: str) -> Table:
        """An accessor's values, one row each. It must have one of these types, such as VEC3."""
        accessor, values = self._decoded.get(index) or (item_at(self.document.accessors, index, "accessor"), None)
        if accessor.type not in types:
            raise InputError(f"an accessor is {accessor.type[:20]} where {types[0]} is needed.")
        if values is None:
            values = self._accessor_values(accessor, index)
        if accessor.normalized and values.dtype.kind != "f":
            return np.asarray(np.maximum(values / np.float32(np.iinfo(values.dtype).max), -1))
        return values

    def _accessor_values(self, accessor: Accessor, index: int) -> Table:
        component_type = accessor.component_type
        width = _COMPONENT_COUNTS[accessor.type]
        if accessor.buffer_view is None:
            values = np.zeros((accessor.count, width), _COMPONENT_DTYPES[component_type])
        else:
            values = self._stored_values(accessor, component_type, accessor.count, width)
        if sparse := accessor.sparse:
            indices = self._stored_values(sparse.indices, sparse.indices.component_type, sparse.count, 1)[:, 0]
            if indices.dtype.kind != "u" or (indices >= accessor.count).any():
                raise InputError(f"accessor {index} has a sparse index out of range.")
            values = values.copy()
            values[indices] = self._stored_values(sparse.values, component_type, sparse.count, width)
        return values

    def _stored_values(self, stored: BufferSlice, component_type: int, count: int, width: int) -> Table:
        """A (count, width) view of a buffer, with no copy."""
        if stored.buffer_view is None:
            raise InputError("a sparse accessor has no buffer view.")
        view = item_at(self.document.buffer_views, stored.buffer_view, "buffer view")
        data = self._view_bytes(stored.buffer_view)
        component = np.dtype(_COMPONENT_DTYPES[component_type])
        size = component.itemsize * width
        stride = max(view.byte_stride, size)
        if not count:
            return np.zeros((0, width), component)
        if stored.byte_offset + stride * (count - 1) + size > len(data):
            raise InputError(f"an accessor claims {count:,} values, more than buffer view {stored.buffer_view} holds.")
        return np.ndarray((count, width), component, data, stored.byte_offset, (stride, component.itemsize))

    def _view_bytes(self, index: int) -> Bytes:
        view = item_at(self.document.buffer_views, index, "buffer view")
        return self._buffer(view.buffer)[view.byte_offset : view.byte_offset + view.byte_length]

    def _buffer(self, index: int) -> Bytes:
        if index not in self._buffers:
            buffer = item_at(self.document.buffers, index, "buffer")
            data = self._binary if buffer.uri is None else self._read_uri(buffer.uri)
            if data is None or len(data) < buffer.byte_length:
                held = 0 if data is None else len(data)
                raise InputError(
                    f"buffer {index} claims {buffer.byte_length:,} bytes, but has {held:,}. Is it cut off?"
                )
            self._buffers[index] = data
        return self._buffers[index]

    def _read_uri(self, uri: str) -> Bytes:
        if uri.startswith("data:"):
            try:
                return np.frombuffer(base64.b64decode(unquote(uri.partition(",")[2]) + "=="), np.uint8)
            except ValueError:
                raise InputError("a data URI is not base64.") from None
        if re.match(r"[a-zA-Z][\w+.-]*:", uri):
            raise InputError(f'"{uri[:80]}" is outside the model\'s folder, and is not read.')
        path = side_file(self._path, unquote(uri))
        with errors_naming(path):
            checked_size(path, MOST_BYTES)
            return np.fromfile(path, np.uint8)


def _check_readable(preamble: Preamble) -> None:
    version = str(preamble.asset.get("version", "2.0"))
    if not version.startswith("2"):
        raise InputError(f"glTF {version[:10]} is not read. Export the model as glTF 2.0.")
    for extension in preamble.extensions_required:
        if extension in _READ_EXTENSIONS or _IGNORED_EXTENSION.match(extension):
            continue
        name = next((name for word, name in _EXTENSION_NAMES.items() if word in extension), "an extension")
        raise InputError(f"it needs {name} ({extension[:80]}), which is not read. Export it without.")


def _glb_chunks(data: Bytes) -> tuple[Bytes, Bytes | None]:
    """A GLB file's JSON chunk, and its binary chunk if it has one."""
    if len(data) < 20:
        raise InputError("it is cut off inside its header.")
    version, total = struct.unpack_from("<II", data.data, 4)
    if version != 2:
        raise InputError(f"GLB version {version} is not read. Export the model as glTF 2.0.")
    if total > len(data):
        raise InputError(f"its header claims {total:,} bytes, but the file has {len(data):,}. Is it cut off?")
    chunks: list[Bytes] = []
    offset = 12
    while offset + 8 <= total and len(chunks) < 2:
        (size,) = struct.unpack_from("<I", data.data, offset)
        chunks.append(data[offset + 8 : offset + 8 + size])
        offset += 8 + size
    if not chunks or offset > len(data):
        raise InputError("a chunk claims more bytes than the file has. Is it cut off?")
    return chunks[0], chunks[1] if len(chunks) > 1 else None
