def initializeGL(self):
    self.gl = self.context().versionFunctions()
    self.gl.initializeOpenGLFunctions()
    self.program = QtGui.QOpenGLShaderProgram(self)
    self.program.addShaderFromSourceFile(QtGui.QOpenGLShader.Vertex, "simple.vert")
    self.program.addShaderFromSourceFile(QtGui.QOpenGLShader.Fragment, "simple.frag")
    self.program.link()
    self.posAttr = self.program.attributeLocation("posAttr")


def paintGL(self):
    self.gl.glClear(self.gl.GL_COLOR_BUFFER_BIT)
    self.program.bind()
    self.matrix.setToIdentity()
    self.matrix.perspective(60, self.width() / self.height(), 0.1, 100.0)
    self.matrix.translate(0, 0, -2)
    self.program.setUniformValue("matrix", self.matrix)
    corners = [QVector3D(0, 0.7, 0), QVector3D(-0.5, -0.5, 0), QVector3D(0.5, -0.5, 0)]
    self.program.setAttributeArray(self.posAttr, corners)
    self.program.enableAttributeArray(self.posAttr)
    self.gl.glDrawArrays(self.gl.GL_TRIANGLES, 0, 3)
    self.program.release()
