"""The base-colour texture of a glTF primitive."""

import math
from functools import partial

import numpy as np

from frustumlab.common.errors import InputError
from frustumlab.formats.models import gltf_schema as schema
from frustumlab.formats.models.gltf_data import GltfData, item_at
from frustumlab.formats.models.model import srgb_bytes
from frustumlab.formats.models.textures import ModelImages
from frustumlab.geometry.arrays import Table
from frustumlab.geometry.texturing import NO_IMAGE


def base_color_texture(
    data: GltfData, part: schema.Primitive, pbr: schema.Pbr | None, images: ModelImages
) -> tuple[int, Table | None]:
    """The image's place, and each vertex's u and v; or NO_IMAGE and None."""
    if pbr is None or pbr.base_color_texture is None:
        return NO_IMAGE, None
    try:
        uvs = _vertex_uvs(data, part, pbr.base_color_texture)
        texture = item_at(data.document.textures, pbr.base_color_texture.index, "texture")
        source = (texture.extensions.webp or texture).source
        if source is None:
            raise InputError("its image is in a format that is not read, such as KTX2.")
        image = item_at(data.document.images, source, "image")
    except InputError as error:
        images.remark(f"A texture is left out: {error}")
        return NO_IMAGE, None
    name = image.uri if image.uri and not image.uri.startswith("data:") else f"image {source}"
    tint = None if pbr.base_color_factor is None else srgb_bytes(np.array(pbr.base_color_factor[:3]))
    return images.place_of(name, partial(data.image_file, image), tint), uvs


def _vertex_uvs(data: GltfData, part: schema.Primitive, use: schema.TextureUse) -> Table:
    transform = use.extensions.transform
    name = f"TEXCOORD_{use.tex_coord if transform.tex_coord is None else transform.tex_coord}"
    if name not in part.attributes or data.count(part.attributes[name]) != data.count(part.attributes["POSITION"]):
        raise InputError(f"its mesh has no {name} for each position.")
    cosine, sine = math.cos(transform.rotation), math.sin(transform.rotation)
    scaled = data.read(part.attributes[name], "VEC2") * np.array(transform.scale)
    uvs = scaled @ np.array([[cosine, -sine], [sine, cosine]]) + transform.offset
    return np.asarray(uvs * (1, -1) + (0, 1))  # glTF's v runs down the image
