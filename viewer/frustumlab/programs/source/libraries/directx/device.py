"""As much of Direct3D as tells which matrices reach the vertex shader. A stand-in takes the place of the geometry."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.glsl.syntax import UnreadableError
from frustumlab.programs.machine.glsl.values import Matrix
from frustumlab.programs.machine.recording import MatrixUse, Setting, ShaderPosition
from frustumlab.programs.machine.shader_inputs import uniform_use
from frustumlab.programs.machine.vertex_stage import usual_chain
from frustumlab.programs.matrix_log import MatrixRecord
from frustumlab.programs.origins import Unknown, Where
from frustumlab.programs.source.interpreter import Interpreter
from frustumlab.programs.source.libraries.directx import hlsl
from frustumlab.programs.source.libraries.directx.constant_buffers import (
    ConstantBuffers,
    SentMatrix,
    matrices_in,
    matrices_in_mapped,
    sent_matrix,
    text_of,
    turned,
)
from frustumlab.programs.source.matrix_tracking import as_matrix, matrix_cells
from frustumlab.programs.source.memory import FLOAT32, Block
from frustumlab.programs.source.pointers import Pointer, decayed, uninitialised
from frustumlab.programs.source.text import Text, whole_text
from frustumlab.programs.source.values import Builtin, Call, Irrelevant, Namespace, Value

_SHADER_PATH = re.compile(rb'"([^"\n]+\.(?:hlsl|fx|vs|vsh|shader))"')
_DRAWS = re.compile(r"(Draw|Render)(?!Target|State)\w*")
_OF_PIPELINE = re.compile(
    r"(IA|OM|RS|[VPGHDC]S)Set\w+|Create[A-Z]\w+|Clear\w*|Present1?|Release|ResizeBuffers|GetBuffer|QueryInterface"
    r"|(Begin|End)(Scene|Pass)?|Apply|Dispose|Set(RenderState|FVF|StreamSource|Indices|Texture\w*)"
    r"|Set(Render)?Targets?|SetViewports?|Set(Vertex|Index)Buffers?|InputAssembler|OutputMerger|Rasterizer|PixelShader"
)
_GETTERS = ("GetD3DDevice", "GetD3DDeviceContext", "GetImmediateContext", "GetVariableByName", "AsMatrix")
_MAPPED_SLOTS = 256
_MOST_SHADER_FILES = 20


class Device:
    """One for each run. The objects whose methods it follows are unknown, so it goes by the methods' names."""

    def __init__(self, run: Interpreter) -> None:
        self._run = run
        self._buffers = ConstantBuffers()
        self._made = ConstantBuffers()  # stand in for a fragment that sends nothing
        self._mapped: Block | None = None
        self._cleared_frame = -1
        self.literal_texts: list[Text] = []  # among which the shader may be

    def method(self, owner: Unknown, name: str) -> Value | None:
        methods: dict[str, Callable[[Call], Any]] = {
            **dict.fromkeys(("UpdateSubresource", "UpdateSubresource1"), self._update),
            **dict.fromkeys(("VSSetConstantBuffers", "VSSetConstantBuffer"), self._bind),
            **dict.fromkeys(("Get", "GetAddressOf"), lambda call: owner),
            **dict.fromkeys(("SetMatrix", "SetTransform"), partial(self._set_by_name, "")),
            **{f"Set{part}": partial(self._set_by_name, part) for part in ("World", "View", "Projection")},
            "SetConstantBuffer": self._bind if owner.name.endswith("VertexShader") else lambda call: None,
            **dict.fromkeys(_GETTERS, lambda call: Unknown(f"the result of {call.name}()", call.where)),
            "Set": lambda call: None,
            "UpdateBuffer": partial(self._fill_buffer, 0, 2),
            "MapSubresource": self._stream,
            "UnmapSubresource": lambda call: None,
            "Map": self._map,
            "Unmap": self._unmap,
            "ClearDepthStencilView": self._clear_depth,
        }
        if name in methods:
            return Builtin(methods[name])
        return self.draw_function(name) or (Irrelevant(name) if _OF_PIPELINE.fullmatch(name) else None)

    def draw_function(self, name: str) -> Value | None:
        return Builtin(self._draw_call) if _DRAWS.fullmatch(name) else None

    def note_made(self, matrix: Value, call: Call) -> None:
        cells = matrix_cells(matrix)
        record = self._run.log.find(as_matrix(cells)) if cells else None
        if record is None or record.is_transposed:
            return
        roles = [leaf.role for leaf in record.leaves()]
        if role := next((role for role in ("projection", "view") if role in roles), None):
            name = "mvp" if role == "projection" and len(roles) > 1 else role
            self._made.fill(
                name, [replace(sent_matrix(matrix, name, None, call, call.where), is_packed_for_shader=True)]
            )

    def finish_frame(self) -> None:
        """A fragment that does not draw is taken to draw with the matrices that it sent, or else that it made."""
        if not self._run.machine.has_drawn and (sent := self._buffers.all_sent() or self._made.all_sent()):
            self._draw(Unknown("what the rest of the program draws"), sent[-1].upload.where, "")

    def _buffer_name(self, call: Call, index: int) -> str:
        return re.sub(r"^&|\.Get\w*\(\)$", "", text_of(call.where_of(index), self._run))

    def _update(self, call: Call) -> None:
        buffer, data = (0, 3) if len(call.arguments) >= 6 else (1, 0)  # C++, or C#
        self._fill_buffer(buffer, data, call)

    def _fill_buffer(self, buffer_index: int, data_index: int, call: Call) -> None:
        matrices = matrices_in(call.value(data_index), call, call.where_of(data_index))
        self._buffers.fill(self._buffer_name(call, buffer_index), matrices)

    def _stream(self, mapping: Call) -> Value:
        """SharpDX's DataStream. Where each write lands is known only if it is the first."""
        written: list[SentMatrix] = []

        def write(call: Call) -> None:
            matrices = matrices_in(call.value(0), call, call.where_of(0))
            written.extend([replace(sent, byte=None) for sent in matrices] if written else matrices)
            self._buffers.fill(self._buffer_name(mapping, 0), written.copy())

        return Namespace({"Write()": Builtin(write), "Dispose()": Irrelevant("Dispose")})

    def _bind(self, call: Call) -> None:
        if isinstance(call.value(0), int):
            self._buffers.bound[call.value(0)] = self._buffer_name(call, len(call.arguments) - 1)

    def _map(self, call: Call) -> int:
        slots = uninitialised(FLOAT32, "the mapped buffer", call.where) * _MAPPED_SLOTS
        self._mapped = Block(FLOAT32, slots)
        data = self._run.member(call.arguments[-1].target().load(), "pData", call.where)
        data.store(Pointer(self._mapped, 0, FLOAT32), call.where)
        return 0

    def _unmap(self, call: Call) -> None:
        if self._mapped:
            self._buffers.fill(self._buffer_name(call, 0), list(matrices_in_mapped(self._mapped, call)))

    def _set_by_name(self, name: str, call: Call) -> None:
        """An effect's variable, or one of Direct3D 9's transforms."""
        if len(call.arguments) > 1:
            name = text_of(call.where_of(0), self._run).strip('"')
        name = name or re.sub(r"\W*\w+$", "", call.name)
        last = len(call.arguments) - 1
        sent = sent_matrix(decayed(call.value(last)), name, None, call, call.where_of(last))
        self._buffers.fill(name, [replace(sent, is_packed_for_shader=True)])

    def _clear_depth(self, call: Call) -> None:
        self._clear(call.value(2), call.where, call.where_of(2))

    def _clear(self, depth: Any, where: Where, depth_where: Where) -> None:
        self._cleared_frame = self._run.window.frames_ended
        self._run.machine.call("glClearDepth", [depth], depth_where, [depth_where])
        self._run.machine.call("glClear", [GL.DEPTH_BUFFER_BIT], where)

    def _draw_call(self, call: Call) -> None:
        given = [index for index, value in enumerate(call.arguments) if matrix_cells(value)]
        for index in given:
            sent = sent_matrix(call.value(index), "", None, call, call.where_of(index))
            self._buffers.fill(f"argument {index}", [replace(sent, is_packed_for_shader=True)])
        if given:
            self._run.assume(f"{call.name}() is taken to draw with the matrices that it is given.", call.where, "flow")
        self._draw(Unknown(f"what {call.name}() draws", call.where), call.where, call.name)

    def _draw(self, mesh: Unknown, where: Where, name: str) -> None:
        run = self._run
        if self._cleared_frame != run.window.frames_ended:
            self._clear(0.0 if self._keeps_greater_depths else 1.0, Where(), Where())
        run.assume("Direct3D's depth test, culling and viewport are not read.", where, "state")
        run.machine.set_api("direct3d", where)
        chain, position = self._chain_by_shader() or (self._chain_by_names(where), None)
        settings = {
            "viewport": Setting((0, 0, *run.window.size)),
            "depth_test": Setting(True),
            "depth_func": Setting("greater" if self._keeps_greater_depths else "less"),
        }
        run.machine.submit_shader_draw(mesh, where, chain, position, settings=settings, name=name)

    @cached_property
    def _keeps_greater_depths(self) -> bool:
        return any(re.search(rb"(?i)Comparison[_.]Greater", file.data) for file in self._run.files_read.values())

    @cached_property
    def _shader(self) -> hlsl.VertexShader | None:
        """The one vertex shader in the program's texts, or in the files that it or the user names."""
        run = self._run
        paths = [(path, file.name) for file in run.files.named for path in _SHADER_PATH.findall(file.data)]
        found = [run.read_file(path.decode(errors="replace"), beside) for path, beside in paths[:_MOST_SHADER_FILES]]
        found += [file for file in run.files.named if _SHADER_PATH.fullmatch(f'"{file.name}"'.encode())]
        texts = {*self.literal_texts, *(whole_text(file) for file in found if file)}
        shaders = [text for text in texts if hlsl.is_vertex_shader(text)]
        return hlsl.VertexShader(shaders[0]) if len(shaders) == 1 else None

    def _chain_by_shader(self) -> tuple[tuple[MatrixUse, ...], ShaderPosition] | None:
        if self._shader is None or not self._buffers.contents:
            return None
        uploads = self._buffers.uploads_for(self._shader.constants.values())
        uses = {name: uniform_use(name, upload) for name, upload in uploads.items()}
        try:
            final = self._shader.position({name: Matrix(use.record.matrix, (use,)) for name, use in uses.items()})
        except UnreadableError as error:
            self._run.leave_unchecked(f"The vertex shader was not followed: {error}.", error.where)
            return None
        self._run.assume("The one vertex shader in the text is taken to be in use.", self._shader.where, "flow")
        return final.chain, final.notes

    def _chain_by_names(self, where: Where) -> tuple[MatrixUse, ...]:
        """A shader may want its matrices transposed or not. It is taken to want them as most of them come."""
        every = self._buffers.all_sent() or self._made.all_sent()
        records = [sent.upload.value for sent in every if not sent.is_packed_for_shader]
        votes = [each.is_transposed for each in records if isinstance(each, MatrixRecord) and _is_lopsided(each)]
        wants_transposed = 2 * sum(votes) >= len(votes)
        uploads = {
            sent.name: turned(sent.upload) if wants_transposed and not sent.is_packed_for_shader else sent.upload
            for sent in every
        }
        chain, names = usual_chain(uploads, where)
        text = f"The vertex shader was not read, and is taken to compute {' * '.join(['position', *names[::-1]])}"
        if votes and not wants_transposed:
            text += " with row_major matrices. Without that word, mul(position, matrix) needs them transposed"
        self._run.assume(f"{text}.", where, "flow")
        return chain


def _is_lopsided(record: MatrixRecord) -> bool:
    """Whether its last row and column differ, which tells it from its transpose."""
    return bool((record.matrix[3] != record.matrix[:, 3]).any())
