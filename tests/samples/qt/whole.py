import sys

import numpy as np
from OpenGL import GL
from PySide6.QtCore import QSize
from PySide6.QtGui import QMatrix4x4, QOpenGLFunctions, QQuaternion, QSurfaceFormat, QVector3D
from PySide6.QtOpenGL import QOpenGLBuffer, QOpenGLShader, QOpenGLShaderProgram, QOpenGLVertexArrayObject
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QApplication

VERTEX = """#version 330 core
layout(location = 0) in vec3 position;
uniform mat4 mvp;
void main() { gl_Position = mvp * vec4(position, 1.0); }
"""
FRAGMENT = """#version 330 core
out vec4 colour;
void main() { colour = vec4(1.0); }
"""


class View(QOpenGLWidget, QOpenGLFunctions):
    def __init__(self, parent=None):
        QOpenGLWidget.__init__(self, parent)
        QOpenGLFunctions.__init__(self)
        self.projection = QMatrix4x4()
        self.vao = QOpenGLVertexArrayObject()
        self.vbo = QOpenGLBuffer(QOpenGLBuffer.Type.VertexBuffer)

    def initializeGL(self):
        self.initializeOpenGLFunctions()
        self.program = QOpenGLShaderProgram(self)
        self.program.addShaderFromSourceCode(QOpenGLShader.ShaderTypeBit.Vertex, VERTEX)
        self.program.addShaderFromSourceCode(QOpenGLShader.Fragment, FRAGMENT)
        self.program.link()
        points = np.array([-1, -1, 0, 1, -1, 0, 0, 1, 0], dtype=np.float32)
        with QOpenGLVertexArrayObject.Binder(self.vao):
            self.vbo.create()
            self.vbo.bind()
            self.vbo.allocate(points.tobytes(), points.nbytes)
            self.program.enableAttributeArray(0)
            self.program.setAttributeBuffer(0, GL.GL_FLOAT, 0, 3)

    def resizeGL(self, w, h):
        self.projection.setToIdentity()
        self.projection.perspective(45.0, w / h, 0.1, 100.0)

    def paintGL(self):
        self.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        view = QMatrix4x4()
        view.lookAt(QVector3D(1, 2, 5), QVector3D(0, 0, 0), QVector3D(0, 1, 0))
        view.rotate(QQuaternion.fromEulerAngles(10, 20, 30))
        self.program.bind()
        self.program.setUniformValue(self.program.uniformLocation("mvp"), self.projection * view)
        self.vao.bind()
        self.glDrawArrays(GL.GL_TRIANGLES, 0, 3)
        self.program.release()


app = QApplication(sys.argv)
surface = QSurfaceFormat()
surface.setVersion(3, 3)
surface.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
QSurfaceFormat.setDefaultFormat(surface)
view = View()
view.resize(QSize(640, 480))
view.show()
sys.exit(app.exec())
