"""The parts of a glTF 2.0 document that hold geometry, base colours and cameras."""

from typing import Annotated, Any, Literal

import msgspec

from frustumlab.geometry.linalg import Row, Vector3

Count = Annotated[int, msgspec.Meta(ge=0, le=1 << 40)]


class _GltfObject(msgspec.Struct, rename="camel", kw_only=True):
    pass


class Buffer(_GltfObject, kw_only=True):
    byte_length: Count
    uri: str | None = None


class BufferView(_GltfObject, kw_only=True):
    buffer: Count
    byte_length: Count
    byte_offset: Count = 0
    byte_stride: Count = 0


class BufferSlice(_GltfObject, kw_only=True):
    """Where values are stored: what an accessor shares with a sparse accessor's indices and values."""

    buffer_view: Count | None = None
    byte_offset: Count = 0
    component_type: Literal[5120, 5121, 5122, 5123, 5124, 5125, 5126] = 5126


class Sparse(_GltfObject, kw_only=True):
    count: Count
    indices: BufferSlice
    values: BufferSlice


class Accessor(BufferSlice, kw_only=True):
    count: Count
    type: str
    normalized: bool = False
    sparse: Sparse | None = None


class DracoData(_GltfObject, kw_only=True):
    buffer_view: Count
    attributes: dict[str, Count]  # Draco's id for each


class PrimitiveExtensions(_GltfObject, kw_only=True):
    draco: DracoData | None = msgspec.field(default=None, name="KHR_draco_mesh_compression")


class Primitive(_GltfObject, kw_only=True):
    attributes: dict[str, Count] = {}
    indices: Count | None = None
    material: Count | None = None
    mode: Literal[0, 1, 2, 3, 4, 5, 6] = 4
    extensions: PrimitiveExtensions = msgspec.field(default_factory=PrimitiveExtensions)


class Mesh(_GltfObject, kw_only=True):
    primitives: tuple[Primitive, ...] = ()


class Node(_GltfObject, kw_only=True):
    name: str = ""
    children: tuple[Count, ...] = ()
    mesh: Count | None = None
    camera: Count | None = None
    skin: Count | None = None
    matrix: Annotated[tuple[float, ...], msgspec.Meta(min_length=16, max_length=16)] | None = None
    translation: Vector3 = (0, 0, 0)
    rotation: Row = (0, 0, 0, 1)
    scale: Vector3 = (1, 1, 1)


class Scene(_GltfObject, kw_only=True):
    nodes: tuple[Count, ...] = ()


class TextureTransform(_GltfObject, kw_only=True):
    offset: tuple[float, float] = (0, 0)
    rotation: float = 0
    scale: tuple[float, float] = (1, 1)
    tex_coord: Count | None = None


class TextureUseExtensions(_GltfObject, kw_only=True):
    transform: TextureTransform = msgspec.field(default_factory=TextureTransform, name="KHR_texture_transform")


class TextureUse(_GltfObject, kw_only=True):
    index: Count = 0
    tex_coord: Count = 0
    extensions: TextureUseExtensions = msgspec.field(default_factory=TextureUseExtensions)


class ImageSource(_GltfObject, kw_only=True):
    source: Count | None = None


class TextureExtensions(_GltfObject, kw_only=True):
    webp: ImageSource | None = msgspec.field(default=None, name="EXT_texture_webp")


class Texture(ImageSource, kw_only=True):
    extensions: TextureExtensions = msgspec.field(default_factory=TextureExtensions)


class Pbr(_GltfObject, kw_only=True):
    base_color_factor: Row | None = None
    base_color_texture: TextureUse | None = None


class Material(_GltfObject, kw_only=True):
    pbr_metallic_roughness: Pbr | None = None
    double_sided: bool = False


class Image(_GltfObject, kw_only=True):
    uri: str | None = None
    buffer_view: Count | None = None


class Lens(_GltfObject, kw_only=True):
    znear: float
    zfar: float = float("inf")
    yfov: float = 0
    aspect_ratio: float | None = None
    xmag: float = 1
    ymag: float = 1


class Camera(_GltfObject, kw_only=True):
    name: str = ""
    perspective: Lens | None = None
    orthographic: Lens | None = None


class Preamble(_GltfObject, kw_only=True):
    """What is read first, so that an unsupported version or extension is refused by name."""

    asset: dict[str, Any]
    extensions_required: tuple[str, ...] = ()


class Document(_GltfObject, kw_only=True):
    scene: Count = 0
    scenes: tuple[Scene, ...] = ()
    nodes: tuple[Node, ...] = ()
    meshes: tuple[Mesh, ...] = ()
    materials: tuple[Material, ...] = ()
    textures: tuple[Texture, ...] = ()
    images: tuple[Image, ...] = ()
    cameras: tuple[Camera, ...] = ()
    accessors: tuple[Accessor, ...] = ()
    buffer_views: tuple[BufferView, ...] = ()
    buffers: tuple[Buffer, ...] = ()
