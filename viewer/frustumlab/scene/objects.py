"""The scene's objects, and their model matrices."""

import os
from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np

from frustumlab.geometry import linalg
from frustumlab.geometry.arrays import Matrices4, Matrix4
from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.geometry.linalg import Rows, Vector3, allow_nan
from frustumlab.geometry.mesh import Mesh, Primitive
from frustumlab.records.declarations import FieldSpec
from frustumlab.records.fields import Record


class SceneObject(Record, frozen=True, kw_only=True):
    name: Annotated[str, FieldSpec("Name", "What findings and labels call it; the mesh's name if left out.")] = ""
    mesh: Annotated[
        str | Mesh,
        FieldSpec(
            "Mesh",
            f"{', '.join(SHAPES)}; a model's path, relative to the scene file; or a list of vertices.",
            value_type="mesh",
        ),
    ] = "cube"
    primitive: Annotated[
        Primitive | None,
        FieldSpec(
            "Draw as",
            "A mesh with faces gives their sides as lines, or their vertices as points. One without gives its "
            "vertices in threes, in pairs or singly.",
            "glDrawArrays(GL_LINES, ...)",
            unset="triangles, or points with no faces",
        ),
    ] = None
    color: Annotated[
        str | None,
        FieldSpec(
            "Colour", "One colour for the whole object.", "glUniform3f", unset="the mesh's own", value_type="color"
        ),
    ] = None
    texture: Annotated[
        Literal["none", "checker", "model"],
        FieldSpec(
            "Texture",
            "A checkerboard in the object's colours, or the base-colour images of its OBJ or glTF file.",
            "glBindTexture(GL_TEXTURE_2D, texture)",
        ),
    ] = "none"
    position: Annotated[Vector3, FieldSpec("Position", "Applied last.", "glTranslatef(x, y, z)")] = (0.0, 0.0, 0.0)
    rotation: Annotated[Vector3, FieldSpec("Rotation", "About x, then y, then z.", "glRotatef", unit="°")] = (
        0.0,
        0.0,
        0.0,
    )
    scale: Annotated[
        Vector3,
        FieldSpec(
            "Scale",
            "Applied before the rotation. A negative one mirrors, and reverses the winding.",
            "glScalef(x, y, z)",
        ),
    ] = (1.0, 1.0, 1.0)
    matrix: Annotated[
        Rows | None,
        FieldSpec(
            "Matrix",
            "The object-to-world matrix as on paper, instead of a position, rotation and scale. Any of those that "
            "are given too are applied after it.",
            "glMultMatrixf(columns)",
            unset="none",
        ),
    ] = None
    spin: Annotated[
        float, FieldSpec("Spin", "About its position, after the rotation.", "glRotatef", unit="°/s", slider=(-180, 180))
    ] = 0.0
    spin_axis: Annotated[Vector3, FieldSpec("Spin axis", "In the world; right-handed.", "glRotatef")] = (0.0, 1.0, 0.0)
    reverse_winding: Annotated[
        bool,
        FieldSpec(
            "Reverse winding", "Draws this object with the other front face, as a mirrored one needs.", "glFrontFace"
        ),
    ] = False
    passes: Annotated[
        tuple[int, ...],
        FieldSpec("Passes", "The passes that draw it, counted from 0. With none, it is not drawn.", limits=(0, 1e6)),
    ] = (0,)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.name:
            self._store("name", self.mesh_name)

    @property
    def mesh_name(self) -> str:
        """What it is called if it is given no name."""
        return os.path.splitext(os.path.basename(self.mesh))[0] if isinstance(self.mesh, str) else "mesh"

    @property
    def model_path(self) -> str | None:
        """The model file that it names, if its mesh is one."""
        return self.mesh if isinstance(self.mesh, str) and self.mesh not in SHAPES else None

    def model_matrix(self, seconds: float) -> Matrix4:
        """The matrix from object space to the world, at this moment of the spin."""
        matrix: Matrix4 = model_matrices([self], seconds)[0]
        return matrix


@allow_nan
def model_matrices(objects: Sequence[SceneObject], seconds: float) -> Matrices4:
    """Each object's T · Spin · Rz · Ry · Rx · S · matrix, worked out for all at once."""
    if not objects:
        return np.zeros((0, 4, 4))
    values = np.array([(*item.position, *item.rotation, *item.scale, *item.spin_axis, item.spin) for item in objects])
    positions, rotations, scales, spin_axes, spins = np.hsplit(values, [3, 6, 9, 12])
    matrices = np.tile(np.eye(4), (len(objects), 1, 1))
    matrices[:, range(3), range(3)] = scales
    for axis, degrees in zip(np.eye(3), rotations.T, strict=True):
        if degrees.any():
            matrices = linalg.rotations(np.broadcast_to(axis, spin_axes.shape), degrees) @ matrices
    if seconds and spins.any():
        matrices = linalg.rotations(spin_axes, spins[:, 0] * seconds) @ matrices
    matrices[:, :3, 3] = positions
    if with_matrix := [index for index, item in enumerate(objects) if item.matrix is not None]:
        matrices[with_matrix] = matrices[with_matrix] @ np.array([objects[index].matrix for index in with_matrix])
    return matrices
