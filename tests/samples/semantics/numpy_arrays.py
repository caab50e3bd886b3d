import numpy as np
from numpy.linalg import inv, norm

def show(*arrays):
    for each in arrays:
        report(*np.shape(each), *np.ravel(each))

m = np.arange(16, dtype="f4").reshape(4, 4)
view = m.T
view[0, 1] = -1
m[2][3] = 20
m[:3, 3] += (1, 2, 3)
kept = m.copy()
alias = m
m *= 2
show(view, alias, kept, m.flatten("F"), m[1:, ::-1], m[[0, 2]], m[m > 20], m[..., 0], m[:, None, 1])
show(m * m, m @ kept, m.dot(kept), np.dot(m, [1, 2, 3, 4]), np.matmul(kept, m), -m, abs(m), 1 / (m + 9), m**2)
show(inv(m + np.eye(4)), np.linalg.multi_dot([m, kept, m]), np.transpose(m), np.array(m, order="F"), np.diag([1, 2, 3]))
whole = np.array([1, 2, 3])
whole[0] = 2.9
show(whole, whole / 2, whole // 2, whole.astype(np.float32) / norm(whole), np.cross(whole, (0, 1, 0)), np.outer(whole, whole))
report(whole.nbytes, m.nbytes, m.itemsize, m.size, m.ndim, *m.strides, *view.strides, len(m), len(m.tobytes()), m.dtype == np.float32)
show(np.hstack([m, m]), np.vstack((whole, whole)), np.concatenate([m, kept], axis=1), np.column_stack([whole, whole]))
show(np.append(whole, 1), np.tile(whole, (2, 1)), np.repeat(whole, 2), np.stack(np.meshgrid(whole, whole), -1), np.full((2, 2), 3))
show(np.linspace(0, 2 * np.pi, 4, endpoint=False), np.zeros((2, 3), np.uint32), np.ones_like(m), np.identity(3, dtype=float))
show(m.sum(axis=0), m.max(0), np.mean(m, axis=1), norm(m, axis=1, keepdims=True), np.clip(whole, 0, 2), np.where(whole > 2, 1, 0))
report(np.tan(np.radians(30)), np.float32(0.1), float(np.sqrt(2)), whole.min(), m.tolist()[1][2], np.allclose(m, m))
old = np.matrix([[1, 2], [3, 4]])
show(np.array(old * old), np.array(old * 2), np.array(old.I), np.asarray(old.T))
vertices = np.zeros(2, [("position", np.float32, 3), ("color", np.float32, 4)])
vertices["position"] = [(1, 2, 3), (4, 5, 6)]
report(vertices.strides[0], vertices.nbytes)
show(np.frombuffer(vertices.tobytes(), "f4"), np.array([(i, j) for i in range(2) for j in range(2)], "i4"))
show(np.r_[whole, 1], np.c_[whole, whole])
filled = np.eye(3)
np.fill_diagonal(filled, [1, 2, 3])
show(filled, np.mgrid[0:2, 1:4], np.indices((2, 2)), whole.repeat(2), filled.clip(0, 2), np.linalg.solve(filled, whole), *np.split(m, 2))
