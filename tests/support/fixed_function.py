"""Draws a scene as a program from 1997 would, with desktop OpenGL's matrix stack and glBegin. It shares no code with
the renderer, so it can say what the picture should be."""

from contextlib import contextmanager

import numpy as np
from pyglm import glm
from PySide6.QtGui import QOffscreenSurface, QOpenGLContext, QSurfaceFormat
from PySide6.QtOpenGL import QOpenGLFramebufferObject

from frustumlab.geometry.builtin_meshes import SHAPES
from frustumlab.geometry.mesh import POINT_SIZE


@contextmanager
def desktop_context(size):
    wanted = QSurfaceFormat()
    wanted.setRenderableType(QSurfaceFormat.RenderableType.OpenGL)
    wanted.setVersion(2, 1)
    context, surface = QOpenGLContext(), QOffscreenSurface()
    context.setFormat(wanted)
    surface.setFormat(wanted)
    surface.create()
    assert context.create() and context.makeCurrent(surface)
    framebuffer = QOpenGLFramebufferObject(*size, QOpenGLFramebufferObject.Attachment.CombinedDepthStencil)
    framebuffer.bind()
    yield
    del framebuffer
    context.doneCurrent()


def draw_fixed_function(scene, size):
    """RGB bytes, top row first, for unlit objects with colours and no edge lines. It needs a QApplication."""
    from OpenGL import GL

    with desktop_context(size):
        GL.glDisable(GL.GL_DITHER)
        GL.glClearColor(*_rgb(scene.image.background), 1)
        GL.glClearDepth((scene.passes[0].state or scene.state).clear_depth)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        for index, each in enumerate(scene.passes):
            _begin_pass(GL, scene, each, size)
            for item in scene.objects:
                if index in item.passes:
                    _draw_object(GL, item)
        data = GL.glReadPixels(0, 0, *size, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
    return np.frombuffer(data, np.uint8).reshape(size[1], size[0], 4)[::-1, :, :3]


def _rgb(color):
    return [byte / 255 for byte in bytes.fromhex(color[1:])]


def _switch(GL, capability, is_on):
    if is_on:
        GL.glEnable(capability)
    else:
        GL.glDisable(capability)


def _begin_pass(GL, scene, own, size):
    projection, camera, state = own.projection or scene.projection, own.camera or scene.camera, own.state or scene.state
    left, top, width, height = np.round(np.multiply(own.viewport, [*size, *size])).astype(int).tolist()
    box = left, size[1] - top - height, width, height
    GL.glViewport(*box)
    GL.glScissor(*box)
    _switch(GL, GL.GL_SCISSOR_TEST, own.scissor)
    GL.glDepthMask(True)
    GL.glClearDepth(state.clear_depth)
    GL.glClearColor(*_rgb(own.background or scene.image.background), 1)
    if own.clear in ("color", "both"):
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
    if own.clear in ("depth", "both"):
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
    GL.glDisable(GL.GL_SCISSOR_TEST)

    _switch(GL, GL.GL_DEPTH_TEST, state.depth_test)
    GL.glDepthMask(state.depth_write)
    GL.glDepthFunc(getattr(GL, f"GL_{state.depth_func.upper()}"))
    _switch(GL, GL.GL_CULL_FACE, state.cull != "none")
    GL.glCullFace(GL.GL_FRONT if state.cull == "front" else GL.GL_BACK)
    GL.glFrontFace(GL.GL_CCW if state.front_face == "ccw" else GL.GL_CW)

    GL.glMatrixMode(GL.GL_PROJECTION)
    GL.glLoadIdentity()
    if projection.kind == "orthographic":
        GL.glOrtho(*(getattr(projection, name) for name in ("left", "right", "bottom", "top", "near", "far")))
    else:
        half = projection.near * np.tan(np.radians(projection.fov_y) / 2)
        GL.glFrustum(-half * width / height, half * width / height, -half, half, projection.near, projection.far)
    GL.glMatrixMode(GL.GL_MODELVIEW)
    GL.glLoadMatrixf(np.array(glm.lookAt(camera.eye, camera.target, camera.up)).T.copy())


def _draw_object(GL, item):
    GL.glPushMatrix()
    GL.glPushAttrib(GL.GL_POLYGON_BIT)
    if item.reverse_winding:
        GL.glFrontFace(GL.GL_CW if GL.glGetIntegerv(GL.GL_FRONT_FACE) == GL.GL_CCW else GL.GL_CCW)
    GL.glTranslated(*item.position)
    for axis in (2, 1, 0):
        GL.glRotated(item.rotation[axis], *np.eye(3)[axis])
    GL.glScaled(*item.scale)
    if item.matrix is not None:
        GL.glMultMatrixd(np.array(item.matrix).T.copy())
    GL.glColor3d(*_rgb(item.color))
    GL.glPointSize(POINT_SIZE)
    vertices = SHAPES[item.mesh]().triangles.reshape(-1, 3) if isinstance(item.mesh, str) else item.mesh.vertices
    GL.glBegin({"lines": GL.GL_LINES, "points": GL.GL_POINTS}.get(item.primitive, GL.GL_TRIANGLES))
    for vertex in vertices.tolist():
        GL.glVertex3d(*vertex)
    GL.glEnd()
    GL.glPopAttrib()
    GL.glPopMatrix()
