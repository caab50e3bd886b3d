import struct

import glm
import numpy as np

def show(*matrices):
    for matrix in matrices:
        report(*(cell for column in matrix for cell in column))

lens = glm.perspective(glm.radians(50), 1.5, 0.5, 40)
view = glm.lookAt(glm.vec3(1, 2, 5), glm.vec3(), (0, 1, 0))
model = glm.scale(glm.rotate(glm.translate(glm.mat4(), (1, 2, 3)), 0.4, glm.vec3(0, 1, 1)), glm.vec3(2))
show(lens, view, model, lens * view @ model, glm.inverse(view), glm.transpose(view), glm.mat3(view), glm.mat4(glm.mat3(view)))
show(glm.ortho(-1, 2, -3, 4), glm.translate(glm.vec3(1, 2, 3)), glm.identity(glm.mat4), glm.mat4_cast(glm.quat()), glm.mat4(*range(16)))
alias, kept = model, glm.mat4(model)
model *= view
model[3][0] = 7
model[2, 1] = 8
model[0] = glm.vec4(1, 2, 3, 4)
show(alias, kept, model.to_list(), np.array(view), np.array(view.to_list()))
a = b = glm.vec3(1, 2, 3)
a += (1, 0, 0)
a.y -= 4
report(*b, *(a * 2), *(2 * a), *-a, *a.xz, a[-1], len(a), *glm.normalize(a), *glm.cross(a, (0, 1, 0)), glm.length(a), *(view * glm.vec4(a, 1)))
report(glm.pi(), glm.cos(1), glm.sizeof(glm.vec3), glm.sizeof(view), *struct.unpack("16f", view.to_bytes()), *glm.angleAxis(0.5, glm.vec3(0, 1, 0)))
report(*(view * a), glm.clamp(5, 0, 2), isinstance(a, glm.vec3))
points = glm.array(glm.vec3(1, 2, 3), glm.vec3(4, 5, 6))
report(points.nbytes, len(points), glm.array(glm.float32, 1, 2).nbytes)
