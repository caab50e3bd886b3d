"""An HLSL vertex shader: where its matrices lie in the constant buffers, and how it multiplies the position by them.

With its types respelt it parses as GLSL, and `mul(a, b)` is GLSL's `a * b`.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from frustumlab.programs.machine.glsl.expressions import Value
from frustumlab.programs.machine.glsl.operators import binary, construct
from frustumlab.programs.machine.glsl.shader import ParsedShader, parse_shader
from frustumlab.programs.machine.glsl.statements import Evaluator, Jump
from frustumlab.programs.machine.glsl.syntax import Node, UnreadableError, declarators, declared_name
from frustumlab.programs.machine.glsl.types import shape_of
from frustumlab.programs.machine.glsl.values import WHOLE, Matrix, Transformed, Vector, as_final_position
from frustumlab.programs.origins import Where
from frustumlab.programs.source.text import Text, joined

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_CBUFFER = re.compile(r"\bcbuffer\s+(\w+)\s*(?::\s*register\s*\(\s*b(\d+)[^{}]*)?\{([^{}]*)\}")
_MEMBER = re.compile(r"\b((?:row|column)_major\s+)?(\w+)\s+(\w+(?:\s*,\s*\w+)*)\s*(\[[^\]]*\])?\s*(:[^;{}]*)?;")
_MATRIX_TYPES = ("matrix", "float4x4")
_SEMANTIC = re.compile(r"(\w+)\s*:\s*(?i:SV_)?(?i:POSITION)0?\b")
_ANY_SEMANTIC = re.compile(r"(?<=[\w)])\s*:\s*[A-Za-z_]\w*(?=\s*[;,){])")
_HEAD = re.compile(r"\bstruct\s+\w+\s*\{|\b\w+\s+(\w+)\s*\(([^(){};]*)\)\s*(:\s*\w+\s*)?\{")
_GLSL_TYPES = {f"float{size}": f"vec{size}" for size in "234"} | {"float3x3": "mat3"}
_GLSL_TYPES |= dict.fromkeys(_MATRIX_TYPES, "mat4")
_NOT_KNOWN: Value = []  # which no operator takes
# Not in one plane, so that the position is seen to be the sample itself, and not some function of it.
_SAMPLE_POSITIONS = np.array([[0, 0, 0, 1], [1, 0, 0, 1], [0, 2, 0, 1], [0, 0, 3, 1]], float)


@dataclass(frozen=True)
class MatrixConstant:
    name: str
    where: Where  # of its type
    block: str  # empty outside a cbuffer
    register: int | None
    byte: int | None  # None if it comes after something whose size is not known
    is_row_major: bool


def is_vertex_shader(text: str) -> bool:
    return bool(_SEMANTIC.search(text) and re.search(r"\bmul\s*\(", text))


class VertexShader:
    def __init__(self, text: Text) -> None:
        self.where = text.where(0, len(text))
        self._text = text
        self._code = _COMMENT.sub(_blank, text)
        self.constants = {constant.name: constant for constant in self._constants()}
        self._parsed: ParsedShader | None = None
        self._entry = ""

    def position(self, matrices: Mapping[str, Matrix]) -> Transformed:
        """What it makes of a position, given each constant as the shader sees it. Raises UnreadableError."""
        self._parsed = self._parsed or self._parse()
        if self._parsed.error:
            raise UnreadableError(str(self._parsed.error), self._parsed.error.where)
        evaluator = _HlslEvaluator(self._parsed, _Constants(matrices))
        evaluator.position_names = {match[1] for match in _SEMANTIC.finditer(self._code)}
        return evaluator.follow(self._parsed.functions[self._entry][0])

    def _constants(self) -> Iterator[MatrixConstant]:
        is_row_major = bool(re.search(r"pack_matrix\s*\(\s*row_major", self._code))
        blocks = [(match[1], match[2], match.start(3), match[3]) for match in _CBUFFER.finditer(self._code)]
        for block, register, start, members in [*blocks, ("", None, 0, _outside_braces(self._code))]:
            byte: int | None = 0 if block else None
            for member in _MEMBER.finditer(members):
                layout, type_name, names, array, packing = member.groups()
                size = None if array or packing else _byte_size(type_name)
                for name in re.findall(r"\w+", names):
                    if byte is not None and size and byte % 16 + size > 16:  # nothing straddles a register
                        byte += -byte % 16
                    byte = byte if size else None
                    if type_name in _MATRIX_TYPES and not array:
                        where = self._text.where(start + member.start(2), start + member.end(2))
                        by_rows = layout.startswith("row") if layout else is_row_major
                        yield MatrixConstant(name, where, block, int(register) if register else None, byte, by_rows)
                    byte = byte + size if byte is not None and size else None

    def _parse(self) -> ParsedShader:
        """Of its structs and the functions that multiply. The rest is blanked, so that all keeps its place."""
        kept, entries = [" "] * len(self._code), []
        for head in _HEAD.finditer(_outside_braces(self._code)):
            end = _end_of_braces(self._code, head.end() - 1)
            is_struct, part = head[1] is None, self._code[head.start() : end]
            is_pixel_shader = bool(re.search(r"(?i)SV_Target|COLOR", head[3] or ""))
            if is_struct or (re.search(r"\bmul\s*\(", part) and not is_pixel_shader):
                kept[head.start() : end] = part
                if is_struct:
                    kept[end : end + 1] = ";"
                else:
                    entries.append(head[1])
        code = _ANY_SEMANTIC.sub(_blank_semantic, "".join(kept))
        code = re.sub(r"\w+", lambda word: _GLSL_TYPES.get(word[0], word[0]).ljust(len(word[0])), code)
        code = re.sub(r"\b(linear|nointerpolation|noperspective|static|inline)\b|\[(unroll|branch)\]", _blank, code)
        entries = [name for name in entries if len(re.findall(rf"\b{name}\s*\(", code)) == 1]
        shader = parse_shader(joined([Text(code, self._text.origins), "\nvoid main() {}"]), self.where, is_es=False)
        if len(entries) != 1 or not isinstance(shader, ParsedShader):
            raise UnreadableError("it is not known which function is the vertex shader", self.where)
        self._entry = entries[0]
        return shader


@dataclass(frozen=True)
class _Constants:
    matrices: Mapping[str, Matrix]

    def value_of(self, name: str, where: Where) -> Value:
        if name not in self.matrices:
            raise ValueError(f"{name} is not known")
        matrix = self.matrices[name]
        return replace(matrix, uses=tuple(replace(use, where=where) for use in matrix.uses))


class _HlslEvaluator(Evaluator):
    """What cannot be worked out, such as lighting, only matters if the position is made of it."""

    position_names: set[str]  # that have a POSITION semantic
    _returned_where: Where | None = None

    def follow(self, entry: Node) -> Transformed:
        parameters = [each for each in entry["declarator"]["parameters"].children if each.get("declarator")]
        self.variables = self.variables.new_child({"return": _NOT_KNOWN})
        for parameter in parameters:
            name = declared_name(parameter).text
            self.variables[name] = self._input(name, parameter["type"].text)
        self._run(entry["body"])
        outputs = [declared_name(each).text for each in parameters if "out" in each.words]
        result = {name: self.variables[name] for name in outputs} or self.variables["return"]
        candidates = [result]
        if isinstance(result, dict):
            candidates = [value for name, value in result.items() if name in self.position_names]
        # A world position may have the semantic POSITION beside the SV_POSITION.
        clip = [value for value in candidates if isinstance(value, Vector) and value.size == 4 and value.source]
        if not clip:
            raise UnreadableError("its position is not a product of its matrices", entry.where)
        vector = max(clip, key=lambda each: len(each.source.chain) if each.source else 0)
        final = as_final_position(vector)
        return replace(final, notes=replace(final.notes, where=vector.where))

    def _input(self, name: str, type_name: str) -> Value:
        if members := self.shader.structs.get(type_name):
            pairs = [
                (declared_name(each).text, member["type"].text) for member in members for each in declarators(member)
            ]
            return {field: _NOT_KNOWN if kind == type_name else self._input(field, kind) for field, kind in pairs}
        shape = shape_of(type_name)
        if shape is None or name not in self.position_names:
            return _NOT_KNOWN
        return Vector(WHOLE, Transformed(_SAMPLE_POSITIONS)).components(range(shape.rows))

    def _run(self, node: Node) -> Jump:
        try:
            return super()._run(node)
        except UnreadableError:
            if node.kind == "declaration":
                self.variables.update({declared_name(each).text: _NOT_KNOWN for each in declarators(node)})
            elif node.kind == "expression_statement" and (target := node.children[0].get("left")):
                self._forget(target)
            else:
                raise
        return None

    def _forget(self, target: Node) -> None:
        try:
            self.assign(target, _NOT_KNOWN)
        except (TypeError, UnreadableError):  # a component makes its whole vector unknown
            self._forget(target["argument"])

    def _evaluate(self, node: Node) -> Value:
        if node.kind == "cast_expression":
            shape = shape_of(node["type"].text.strip())
            if shape is None:
                return self._zero(node["type"].text.strip())
            return construct(shape, [self._operand(node["value"])], node.where)
        if node.kind == "call_expression" and node["function"].text == "mul":
            left, right = map(self._operand, node["arguments"].children)
            return binary("*", left, right, node.where)
        if node.kind == "binary_expression" or (node.kind == "assignment_expression" and node.words[0] != "="):
            operands = [self._operand(node[side]) for side in ("left", "right")]
            if any(isinstance(operand, Matrix) for operand in operands):
                raise ValueError("a matrix is multiplied cell by cell")
        if node.kind == "call_expression" and node["function"].text.startswith("mat"):
            raise ValueError("a matrix is made row by row")
        if node.kind == "subscript_expression" and isinstance(self.evaluate(node["argument"]), Matrix):
            raise ValueError("a matrix is taken apart")
        return super()._evaluate(node)


def _blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])


def _blank_semantic(match: re.Match[str]) -> str:
    """Not the last part of `a ? b : c`."""
    before = match.string[: match.start()]
    return match[0] if "?" in before[max(before.rfind(";"), 0) :] else _blank(match)


def _byte_size(type_name: str) -> int | None:
    if type_name in _MATRIX_TYPES:
        return 64
    match = re.fullmatch(r"(?:float|u?int|bool)([1-4])?", type_name)
    return 4 * int(match[1] or 1) if match else None


def _end_of_braces(code: str, start: int) -> int:
    depth = 0
    for brace in re.compile(r"[{}]").finditer(code, start):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.end()
    return len(code)


def _outside_braces(code: str) -> str:
    """With blanks for all that is inside braces."""
    parts, position = [], 0
    while (start := code.find("{", position)) >= 0:
        end = _end_of_braces(code, start)
        parts += [code[position : start + 1], " " * (end - start - 1)]
        position = end
    return "".join(parts) + code[position:]
