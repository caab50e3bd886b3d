"""The least that a Python program can do: a QOpenGLWidget with one draw call. bare.py launch|drag"""

import math
import sys

import numpy as np
from OpenGL import GL
from OpenGL.GL.shaders import compileProgram, compileShader
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QApplication
from timing import report_launch, time_edits
from viewers import FOV, SIZE, arrays

VERTEX = """#version 120
attribute vec3 position;
uniform float focal;
varying vec3 color;
void main() {
    color = position + 0.5;
    gl_Position = vec4(position.xy * focal * vec2(0.5625, 1.0), -position.z, 4.0 - position.z);
}"""
FRAGMENT = "#version 120\nvarying vec3 color;\nvoid main() { gl_FragColor = vec4(color, 1.0); }"


class Bare(QOpenGLWidget):
    fov = FOV

    def initializeGL(self):
        vertices, faces = arrays("cube")
        self.program = compileProgram(
            compileShader(VERTEX, GL.GL_VERTEX_SHADER), compileShader(FRAGMENT, GL.GL_FRAGMENT_SHADER)
        )
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, GL.glGenBuffers(1))
        GL.glBufferData(GL.GL_ARRAY_BUFFER, vertices[faces].astype(np.float32), GL.GL_STATIC_DRAW)
        GL.glEnableVertexAttribArray(0)
        GL.glVertexAttribPointer(0, 3, GL.GL_FLOAT, False, 0, None)
        GL.glEnable(GL.GL_DEPTH_TEST)

    def paintGL(self):
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        GL.glUseProgram(self.program)
        GL.glUniform1f(GL.glGetUniformLocation(self.program, "focal"), 1 / math.tan(math.radians(self.fov / 2)))
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, 36)

    def set_fov(self, fov):
        self.fov = fov
        self.update()


application, widget = QApplication([]), Bare()
widget.resize(*SIZE)
widget.show()
if sys.argv[1] == "launch":
    widget.frameSwapped.connect(report_launch)
    application.exec()
else:
    print(time_edits(widget.set_fov, widget.frameSwapped))
