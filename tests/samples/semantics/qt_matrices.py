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

from PySide6.QtGui import QQuaternion, QVector2D, QVector4D

from PySide6.QtCore import QRect

pixels = QMatrix4x4()
pixels.ortho(QRect(10, 20, 800, 600))
report(*pixels.data())
turn = QQuaternion.fromAxisAndAngle(QVector3D(1, 2, 3), 40) * QQuaternion.fromEulerAngles(10, 20, 30)
other = QQuaternion(1, 2, 3, 4)
report(turn.scalar(), turn.x(), turn.y(), turn.z(), other.scalar(), other.inverted().x(), other.normalized().z())
report(QQuaternion().scalar(), QQuaternion.fromAxisAndAngle(0, 0, 2, 90).conjugated().z(), (other * 2).y())
model.rotate(turn)
inverse, has_inverse = model.inverted()
report(*inverse.data(), has_inverse, *lens.copyDataTo(), lens[2, 3], lens(3, 2), *model.normalMatrix().data())
point = QVector3D(QVector2D(1, 2), -3)
point.setY(4)
point += QVector3D.normal(QVector3D(1, 2, 0), QVector3D(0, 1, 1))
for each in (point, lens.map(point), model.mapVector(point), turn.rotatedVector(point), lens.map(QVector4D(point, 2))):
    report(each.x(), each.y(), each.z(), each.length())
model.setColumn(3, QVector4D(5, 6, 7, 1))
model.setRow(0, view.row(1))
model *= view
report(*model.data(), model.column(3).toVector3D().y(), QVector4D(point).w(), QVector3D.dotProduct(point, point))
