"""What one shader declares: its inputs, uniforms, outputs and functions."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from frustumlab.programs.machine.glsl.slices import slice_for
from frustumlab.programs.machine.glsl.syntax import Node, UnreadableError, declarators, declared_name, parse
from frustumlab.programs.machine.glsl.types import shape_of
from frustumlab.programs.origins import Unknown, Where

_MOST_UNIFORMS = 4096  # counting each element and member


@dataclass(frozen=True)
class Variable:
    """An input, or a uniform that is neither an array nor a struct."""

    type: str
    where: Where
    location: int | None = None
    block: str = ""  # the uniform block that it is in
    offset: int = 0  # in that block, by the std140 rules
    initial: Node | None = None
    is_row_major: bool = False  # how that block stores it

    @property
    def columns(self) -> int:
        shape = shape_of(self.type)
        return shape.columns if shape else 1


@dataclass(eq=False)
class ParsedShader:
    where: Where
    inputs: dict[str, Variable] = field(default_factory=dict)
    uniforms: dict[str, Variable] = field(default_factory=dict)  # by names such as "lights[1].position"
    outputs: dict[str, str] = field(default_factory=dict)  # each one's type
    block_bindings: dict[str, int] = field(default_factory=dict)
    structs: dict[str, list[Node]] = field(default_factory=dict)  # each one's member declarations
    functions: dict[str, list[Node]] = field(default_factory=dict)
    global_declarations: list[Node] = field(default_factory=list)  # of plain variables and constants
    error: UnreadableError | None = None  # set if the rest is incomplete

    def statements_for(self, outputs: set[str]) -> tuple[list[Node], set[str]]:
        """The global declarations and the statements of main() that these depend on, and the names in them."""
        body = self.functions["main"][0]["body"].children if "main" in self.functions else ()
        return slice_for(outputs, [*self.global_declarations, *body], self.functions)

    @cached_property
    def position_slice(self) -> tuple[list[Node], set[str]]:
        return self.statements_for({"gl_Position"})

    @property
    def position_names(self) -> set[str]:
        return self.position_slice[1]


def parse_shader(text: str, where: Where, *, is_es: bool) -> ParsedShader | Unknown:
    """Unknown for an empty text, as a file that was not there gives."""
    if not text.strip():
        return Unknown("the text of an empty shader", where)
    shader = ParsedShader(where)
    try:
        if re.search(r"row_major[^;{]*\buniform\s*;", text):
            raise UnreadableError("it makes row_major the default", where)
        for node in parse(text, where, is_es=is_es).children:
            _declare(shader, node)
        if "main" not in shader.functions:
            raise UnreadableError("it has no main()", where)
    except UnreadableError as error:
        shader.error = error
    return shader


def _declare(shader: ParsedShader, node: Node) -> None:
    members = next((child for child in node.children if child.kind == "field_declaration_list"), None)
    if node.kind == "function_definition":
        node["body"], node["declarator"]["parameters"]
        shader.functions.setdefault(declared_name(node).text, []).append(node)
    elif node.kind == "struct_specifier" and members:
        shader.structs[node["name"].text] = list(members.children)
    elif node.kind != "declaration" or any(each.kind == "function_declarator" for each in node.children):
        return
    elif members:
        _declare_block(shader, node, members)
    elif node.get("type"):
        _declare_variables(shader, node)


def _declare_variables(shader: ParsedShader, node: Node) -> None:
    words, type_name = set(node.words), node["type"].text
    if words.isdisjoint(("uniform", "in", "attribute", "out", "varying")):
        shader.global_declarations.append(node)
        return
    for declarator in declarators(node):
        name, location = declared_name(declarator), _layout_number(node, "location")
        if "uniform" in words:
            _add_uniform(shader, name.text, declarator, Variable(type_name, name.where, location))
        elif words & {"in", "attribute"}:
            shader.inputs[name.text] = Variable(type_name, name.where, location)
        else:
            shader.outputs[name.text] = type_name


def _declare_block(shader: ParsedShader, node: Node, members: Node) -> None:
    block, *instance = (child.text for child in node.children if child.kind == "identifier")
    if "uniform" in node.words:
        if re.search(r"\b(offset|align)\s*=", members.text):
            raise UnreadableError("a uniform block sets its members' offsets", node.where)
        shader.block_bindings[block] = _layout_number(node, "binding") or 0
        whole = Variable("", node.where, block=block, is_row_major="row_major" in node.text.partition("{")[0])
        _add_members(shader, f"{instance[0]}." if instance else "", list(members.children), whole)
    elif instance and "out" in node.words:
        shader.outputs[instance[0]] = block


def _add_members(shader: ParsedShader, prefix: str, members: list[Node], whole: Variable) -> int:
    """Those of a block or a struct. Returns the offset after them."""
    offset = whole.offset
    for member in members:
        is_row_major = "row_major" in member.text or (whole.is_row_major and "column_major" not in member.text)
        for declarator in declarators(member):
            name = declared_name(declarator)
            variable = Variable(member["type"].text, name.where, None, whole.block, offset, None, is_row_major)
            offset = _add_uniform(shader, prefix + name.text, declarator, variable)
    return offset


def _add_uniform(shader: ParsedShader, name: str, declarator: Node, variable: Variable) -> int:
    """Adds each element and member, from the variable's offset on. Returns the offset after them."""
    array = next((each for each in declarator.walk() if each.kind == "array_declarator"), None)
    names = [f"{name}[{index}]" for index in range(_array_size(shader, array))] if array else [name]
    shape, offset = shape_of(variable.type), variable.offset
    # In std140, whatever has columns, elements or members is laid out in steps of 16 bytes.
    size, alignment = 16 * variable.columns, 16
    if shape and shape.columns > 1 and variable.is_row_major:
        size = 16 * shape.rows
    if shape and shape.columns == 1 and not array:
        size, alignment = 4 * shape.rows, {1: 4, 2: 8}.get(shape.rows, 16)
    for index, each in enumerate(names):
        if len(shader.uniforms) > _MOST_UNIFORMS or len(each) > 200:
            raise UnreadableError(f"it has more than {_MOST_UNIFORMS:,} uniforms", variable.where)
        offset += -offset % alignment
        if variable.type in shader.structs:
            offset = _add_members(shader, f"{each}.", shader.structs[variable.type], replace(variable, offset=offset))
            offset += -offset % 16
        else:
            location = None if variable.location is None else variable.location + index
            initial = None if array else declarator.get("value")
            shader.uniforms[each] = replace(variable, location=location, offset=offset, initial=initial)
            offset += size
    return offset


def _array_size(shader: ParsedShader, array: Node) -> int:
    """For a number, or the name of a constant that is one."""
    size = array["size"].text
    for declaration in shader.global_declarations:
        for declarator in declarators(declaration):
            if declared_name(declarator).text == size:
                size = declarator["value"].text
    if not size.strip("( )").isdecimal():
        raise UnreadableError(f"the array size {size[:40]} is not a plain number", array.where)
    return min(int(size.strip("( )")[:9]), _MOST_UNIFORMS + 2)


def _layout_number(node: Node, name: str) -> int | None:
    match = re.search(rf"layout\s*\([^)]*\b{name}\s*=\s*(\d{{1,9}})", node.text)
    return int(match[1]) if match else None
