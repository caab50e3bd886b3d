import numpy as np
import pyrr
from pyrr import Matrix44, Quaternion, Vector3, Vector4, matrix44, quaternion, vector, vector3

def show(*arrays):
    for each in arrays:
        report(*np.array(each).flatten())

lens = matrix44.create_perspective_projection_matrix(50, 1.5, 0.5, 40, dtype=np.float32)
view = matrix44.create_look_at(Vector3([1, 2, 5]), pyrr.Vector3([0, 0.5, 0]), [0, 1, 0])
show(lens, view, matrix44.multiply(view, lens), matrix44.inverse(view), matrix44.create_identity())
show(matrix44.create_orthogonal_projection(-1, 2, -3, 4, 0.5, 9), matrix44.create_perspective_projection_from_bounds(-1, 2, -3, 4, 0.5, 9))
show(matrix44.create_from_x_rotation(0.3), matrix44.create_from_y_rotation(theta=0.3), matrix44.create_from_z_rotation(0.3))
show(matrix44.create_from_axis_rotation([1.0, 2.0, 3.0], 0.4), matrix44.create_from_eulers([0.1, 0.2, 0.3]))
show(matrix44.create_from_quaternion([0.1, 0.2, 0.3, 0.9]), matrix44.create_from_scale([1, 2, 3]), matrix44.apply_to_vector(view, [1.0, 2.0, 3.0]))
show(matrix44.create_from_translation([1.5, 2, 3]), matrix44.create_from_eulers([0, 1, 0]), matrix44.create_from_axis_rotation([0, 1, 0], 0.4))
move, turn = Matrix44.from_translation((1.0, 2.0, 3.0)), Matrix44.from_y_rotation(0.7)
show(move * turn, move @ turn, (move * turn).astype("f4") * move, move * 2, ~move, turn.inverse, turn.T * move, Matrix44(), Matrix44(view) * move)
show(Matrix44.orthogonal_projection(left=-1, right=2, top=4, bottom=-3, near=1, far=9), Matrix44.look_at((1, 2, 3), (0, 0, 0), (0, 0, 1)))
a, b = Vector3([1.0, 2.0, 3.0]), Vector3([0.0, 1.0, 5.0])
a.x += 2
show(a + b, a * 2, a ^ b, a.normalized, move * a, turn * Vector4([1.0, 2.0, 3.0, 1.0]), vector.normalise(vector3.cross(a, b)), a.xy)
report(a | b, a.length, a.z, vector3.length(b))
spin = Quaternion.from_y_rotation(0.5) * Quaternion.from_axis_rotation([1.0, 0.0, 1.0], 0.2)
show(spin, Matrix44.from_quaternion(spin), move * spin, spin.matrix44, Quaternion(), quaternion.create_from_x_rotation(0.3))
