"""The matrices that a program has sent to Direct3D, and which of them a shader's constants hold."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from frustumlab.programs.machine.recording import Upload
from frustumlab.programs.machine.records import role_by_name
from frustumlab.programs.machine.vertex_stage import role_of_upload
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Uninitialised, Unknown, Where
from frustumlab.programs.source.classes import Instance
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.directx.hlsl import MatrixConstant
from frustumlab.programs.source.matrix_tracking import as_matrix, log_written, matrix_cells
from frustumlab.programs.source.memory import Block, Place, definition_of
from frustumlab.programs.source.pointers import Pointer
from frustumlab.programs.source.structs import StructType
from frustumlab.programs.source.values import Call, Cells, Location, Value

_MATRIX_NAME = re.compile(r"(?i)(world|model|view|proj\w*|matrix|wvp|mvp)$")


@dataclass(frozen=True, eq=False)
class SentMatrix:
    """Its upload has the matrix as GL would read that memory: as it was made, unless the program transposed it."""

    name: str
    byte: int | None  # in its buffer
    upload: Upload
    is_packed_for_shader: bool = False  # by an effect, which hands it over as it was made


def text_of(where: Where, run: Interpreter) -> str:
    file = run.files_read.get(where.file or "")
    return file.data[where.start : where.end].decode(errors="replace") if file and where.end else ""


def sent_matrix(value: Any, name: str, byte: int | None, call: Call, value_where: Where) -> SentMatrix:
    cells = value if isinstance(value, Cells) else _cells_of(value)
    content: MatrixRecord | Unknown = Unknown(name, value_where)
    if cells:
        if len(set(cells.wheres)) == 1:  # it was stored as a whole
            value_where = cells.wheres[0] or value_where
        if unknown := next((cell for cell in cells.values if isinstance(cell, Unknown)), None):
            content = unknown
        else:
            log_written(cells, value_where, call.run)
            content = call.run.log.record_of(as_matrix(cells))
    name = name or re.sub(r"\w*Transpose|^(&|ref |in )", "", text_of(value_where, call.run)).strip("()")
    return SentMatrix(name, byte, Upload(content, call.where, 0, value_where, is_4x4=True))


def matrices_in(data: Any, call: Call, where: Where) -> list[SentMatrix]:
    """The matrices in a matrix, a struct or an object, or in what a pointer points at."""
    if isinstance(data, Pointer):
        data = data.target().load() if data.block else None
    if isinstance(data, Place) and isinstance(data.type, StructType) and not _is_matrix(data):
        return [
            sent_matrix(part, name, field.byte, call, where)
            for name, field in data.type.fields.items()
            if _is_matrix(part := data.type.place_of(field, data))
        ]
    if _is_matrix(data):
        return [sent_matrix(data, "", 0, call, where)]
    fields: dict[str, Location] = {} if isinstance(data, Unknown) else getattr(data, "fields", {})
    has_layout = bool(fields) and not isinstance(data, Instance)  # an Instance has its fields as they were assigned
    if isinstance(data, Unknown) and data.name:  # a struct that is declared elsewhere
        names = [name for name in call.run.undeclared_names if name.rpartition(".")[0] == data.name]
        fields = {name.rpartition(".")[2]: call.run.undeclared(name, where) for name in names}
    matrices, byte = [], 0 if has_layout else None
    for name, location in fields.items():
        value = location.load()
        if _is_matrix(value) or (isinstance(value, Unknown) and _MATRIX_NAME.search(name)):
            matrices.append(sent_matrix(value, name, byte, call, definition_of(location) or where))
        cells = Cells([value]) if type(value) in (int, float) else _cells_of(value)
        byte = byte + 4 * len(cells.values) if cells and byte is not None else None
    return matrices


def matrices_in_mapped(block: Block, call: Call) -> Iterator[SentMatrix]:
    """Mapped memory has no types: a matrix is sixteen numbers that were stored as a whole, or logged."""
    slot = 0
    while slot + 16 <= len(block.slots):
        place = Pointer(block, slot, block.type, slot + 16)
        cells, known = block.cells(slot, 16), matrix_cells(place)
        is_stored = cells.wheres[0] is not None and len(set(cells.wheres)) == 1
        is_unknown = not isinstance(cells.values[0], int | float | Uninitialised) and len(set(cells.values)) == 1
        is_matrix = is_stored or is_unknown or bool(known and call.run.log.find(as_matrix(known)))
        if is_matrix:
            yield sent_matrix(cells, "" if is_stored else f"matrix at byte {4 * slot}", 4 * slot, call, call.where)
        slot += 16 if is_matrix else 4


class ConstantBuffers:
    """A buffer goes by the text that names it, since a fragment seldom shows its making."""

    def __init__(self) -> None:
        self.contents: dict[str, list[SentMatrix]] = {}  # the newest last
        self.bound: dict[int, str] = {}  # to the vertex shader, by register

    def fill(self, buffer: str, matrices: list[SentMatrix]) -> None:
        self.contents.pop(buffer, None)
        if matrices:
            self.contents[buffer] = matrices

    def all_sent(self) -> list[SentMatrix]:
        return [sent for matrices in self.contents.values() for sent in matrices]

    def uploads_for(self, constants: Iterable[MatrixConstant]) -> dict[str, Upload]:
        """Each constant's matrix as the shader sees it: from the same place in its buffer, or else by their names."""
        constants, unused = list(constants), self.all_sent()
        uploads = {}
        for constant in constants:
            layout = [each.byte for each in constants if each.block == constant.block]
            candidates = [sent for sent in self._buffer_for(constant, layout) if sent.byte == constant.byte]
            candidates = candidates or [sent for sent in reversed(unused) if _is_named_for(sent, constant)]
            upload = Upload(Unknown(f"the constant {constant.name}", constant.where), constant.where, 0, is_4x4=True)
            if sent := next((each for each in candidates if each in unused), None):
                unused.remove(sent)
                is_read_by_rows = constant.is_row_major or sent.is_packed_for_shader
                upload = turned(sent.upload) if is_read_by_rows else sent.upload
            uploads[constant.name] = replace(upload, location_where=constant.where)
        return uploads

    def _buffer_for(self, constant: MatrixConstant, layout: list[int | None]) -> list[SentMatrix]:
        bound = self.contents.get(self.bound.get(-1 if constant.register is None else constant.register, ""))
        alike = [each for each in self.contents.values() if [sent.byte for sent in each] == layout]
        if None in layout:
            return []
        return bound or (alike[0] if len(alike) == 1 and len(layout) > 1 else [])


def turned(upload: Upload) -> Upload:
    return replace(upload, value=upload.value.transposed()) if isinstance(upload.value, MatrixRecord) else upload


def _is_named_for(sent: SentMatrix, constant: MatrixConstant) -> bool:
    if sent.name.lower() == constant.name.lower():
        return True
    record = sent.upload.value
    as_made = turned(sent.upload) if isinstance(record, MatrixRecord) and record.is_transposed else sent.upload
    role = role_by_name(constant.name)
    return role != "other" and role_of_upload(sent.name, as_made) == (role or "mvp")


def _cells_of(value: Any) -> Cells | None:
    return value.cells(16) if isinstance(value, Value) else None


def _is_matrix(value: Any) -> bool:
    if isinstance(value, Place) and isinstance(value.type, StructType) and value.type.name != "mat4":
        return False
    cells = value.cells(17) if isinstance(value, Value) and not isinstance(value, Instance) else None
    return cells is not None and len(cells.values) == 16
