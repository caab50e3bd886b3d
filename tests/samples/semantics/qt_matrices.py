from PySide6.QtGui import QMatrix4x4, QVector3D

lens, view = QMatrix4x4(), QMatrix4x4()
lens.perspective(50, 1.5, 0.5, 40)
view.lookAt(QVector3D(1, 2, 5), QVector3D(), QVector3D(0, 1, 0))
model = alias = QMatrix4x4(view)
model.setToIdentity()
model.translate(1, 2, 3)
model.rotate(30, QVector3D(0, 1, 1))
model.scale(2)
report(*alias.data(), *(lens * view * model).data(), *view.transposed().data(), (QVector3D(1, 2, 3) * 2).y())
report(*QMatrix4x4(*range(16)).data())
