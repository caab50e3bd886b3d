"""GL's objects: buffers, vertex arrays, shaders and programs."""

from dataclasses import dataclass, field

from frustumlab.programs.machine.call import Memory
from frustumlab.programs.machine.glsl.shader import ParsedShader
from frustumlab.programs.machine.recording import Upload
from frustumlab.programs.origins import NOWHERE, Unknown, Where

Slot = int | str  # a generic attribute's index, or a fixed-function array such as "gl_Vertex"


@dataclass(eq=False)
class Buffer:
    data: bytes | Unknown = b""
    where: Where = NOWHERE  # of the data that it was last given
    stored_type: str = ""  # as for Memory
    array_bytes: int = 0  # how many there were at the pointer that filled it
    size_where: Where = NOWHERE

    def read(self) -> bytes | Unknown:
        return self.data


@dataclass(frozen=True, slots=True)
class Layout:
    """How one attribute is stored."""

    size: int = 4
    gl_type: int = 0x1406  # GL_FLOAT
    is_normalized: bool = False
    stride: int = 0  # in bytes; 0 is tightly packed
    offset: int = 0


@dataclass(frozen=True, slots=True)
class AttributeArray:
    source: Memory | None = None
    layout: Layout = Layout()
    is_enabled: bool = False
    divisor: int = 0
    binding: int | None = None  # the vertex buffer binding that gives its source, stride and divisor instead
    where: Where = NOWHERE  # of the pointer call
    data_where: Where = NOWHERE  # of the pointer itself


@dataclass(eq=False)
class VertexArray:
    attributes: dict[Slot, AttributeArray] = field(default_factory=dict)
    bindings: dict[int, AttributeArray] = field(default_factory=dict)
    elements: Buffer | None = None
    elements_unbound_at: Where | None = None
    unknown: Unknown | None = None  # if it was set up somewhere that was not seen


@dataclass(eq=False)
class Shader:
    stage: int | None  # None for one that was made somewhere that was not seen
    text: str | Unknown = ""
    where: Where = NOWHERE
    compiled: ParsedShader | Unknown | None = None


@dataclass(eq=False)
class Program:
    shaders: list[Shader] = field(default_factory=list)
    bound_attributes: dict[str, int] = field(default_factory=dict)  # for the next link
    # The rest is set by linking.
    vertex: ParsedShader | Unknown | None = None  # None leaves the vertices to the fixed function
    fragment: ParsedShader | Unknown | None = None
    is_linked: bool = False
    other_stage: Where | None = None  # a geometry or tessellation shader
    attribute_locations: dict[str, int] = field(default_factory=dict)
    first_location: int = 0
    uniform_locations: dict[str, int] = field(default_factory=dict)
    uniform_names: dict[int, str] = field(default_factory=dict)  # by location
    uniform_types: dict[str, str] = field(default_factory=dict)
    uniforms: dict[str, Upload] = field(default_factory=dict)  # replaced, never changed: draws share it
    block_bindings: dict[str, int] = field(default_factory=dict)  # in the order of the blocks' indices
    has_stray_uploads: bool = False  # to unknown locations, so that a uniform that seems unset may not be

    @property
    def is_opaque(self) -> bool:
        """Whether the text of its vertex shader is unknown, so that it may have any name."""
        return isinstance(self.vertex, Unknown)

    def add_uniform(self, name: str) -> int:
        """The uniform's location: the one that it has, or else a new one."""
        if name not in self.uniform_locations:
            location = self.first_location + len(self.uniform_names)
            while location in self.uniform_names:
                location += 1
            self.uniform_locations[name] = location
            self.uniform_names[location] = name
        return self.uniform_locations[name]
