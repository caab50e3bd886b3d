"""A triangle in a QOpenGLWidget, drawn with PyOpenGL."""

from OpenGL import GL
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QApplication


class View(QOpenGLWidget):
    def paintGL(self):
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        GL.glMatrixMode(GL.GL_PROJECTION)
        GL.glLoadIdentity()
        GL.glFrustum(-2, 2, -1.5, 1.5, 3, 40)
        GL.glBegin(GL.GL_TRIANGLES)
        for x, y in ((-1, -1), (1, -1), (0, 1)):
            GL.glVertex3f(x, y, -5)
        GL.glEnd()
        self.update()


application = QApplication([])
view = View()
view.resize(320, 240)
view.show()
application.exec()
