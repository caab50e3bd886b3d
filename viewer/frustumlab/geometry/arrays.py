"""Names for numpy arrays, by what they hold. The type checker sees only an array, so each shape is stated here."""

from typing import Any

from numpy.typing import NDArray

Matrix3 = NDArray[Any]  # (3, 3) floats, as on paper
Matrix4 = NDArray[Any]  # (4, 4) floats, as on paper
Matrices4 = NDArray[Any]  # (n, 4, 4) floats
MatrixRows = NDArray[Any]  # (..., k, 4) floats: some rows of a matrix, or of each of several

Point2 = NDArray[Any]  # (2,) floats
Point3 = NDArray[Any]  # (3,) floats: a point or a direction
Point4 = NDArray[Any]  # (4,) floats: x, y, z and w
Points2 = NDArray[Any]  # (..., 2) floats
Points3 = NDArray[Any]  # (..., 3) floats: points or directions
Points4 = NDArray[Any]  # (..., 4) floats: x, y, z and w
Points = NDArray[Any]  # (..., 2) or (..., 3) floats, for code that works in the plane and in space
Segments = NDArray[Any]  # (n, 2, 2) or (n, 2, 3) floats: each segment's two ends
Corners = NDArray[Any]  # (n, k, 3) floats: the 3 corners of each triangle, the 2 of each line or the 1 of each point
Plane = NDArray[Any]  # (4,) floats a, b, c, d, which keep ax + by + cz + d >= 0; in two dimensions, (3,)
Bounds2 = NDArray[Any]  # (..., 2, 2) floats: the lowest corner, then the highest
Bounds3 = NDArray[Any]  # (..., 2, 3) floats: the lowest corner, then the highest

Floats = NDArray[Any]  # (n,) floats, or elementwise any shape
Indices = NDArray[Any]  # (n,) integers: places in another array, or counts
Faces = NDArray[Any]  # (n, 3) integers: each triangle's vertices
Mask = NDArray[Any]  # (n,) booleans, or elementwise any shape
Table = NDArray[Any]  # (rows, columns) numbers, whose columns the user of the type describes

Bytes = NDArray[Any]  # (n,) uint8: a file's raw content
Colors = NDArray[Any]  # (..., 3) uint8: red, green and blue
Pixels = NDArray[Any]  # (height, width, 4) uint8: RGBA, top row first
