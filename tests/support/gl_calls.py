"""Sends the same calls to the GL state machine and to real OpenGL.

An argument is an int, a float, a list of floats, a numpy array (for memory), None or a str.
"""

import ctypes
from contextlib import contextmanager

import numpy as np
from PySide6.QtGui import QOpenGLContext

import frustumlab as fl
from fixed_function import desktop_context
from frustumlab.programs.machine import Machine
from frustumlab.programs.machine.call import FixedMemory
from frustumlab.programs.machine.constants import GL
from frustumlab.programs.machine.to_scene import build_scene
from frustumlab.programs.matrix_log import MatrixLog
from frustumlab.programs.origins import Where

SIZE = (160, 120)
_TAKE_DOUBLES = ("glOrtho", "glFrustum", "glClearDepth", "glDepthRange")


class Text(str):
    """A shader's text that knows its lines."""

    def where(self, start, end):
        return Where("shader", self.count("\n", 0, start) + 1, start, end)


class Caller:
    """`gl.glClear(mask)` makes the call. Subclasses say to what."""

    def __getattr__(self, name):
        if not name.startswith("gl"):
            raise AttributeError(name)
        return lambda *arguments: self.call(name, arguments)

    def use_program(self, vertex, fragment="void main() { gl_FragColor = vec4(1.0, 0.6, 0.2, 1.0); }"):
        program = self.glCreateProgram()
        for stage, text in ((GL.VERTEX_SHADER, vertex), (GL.FRAGMENT_SHADER, fragment)):
            shader = self.glCreateShader(stage)
            self.glShaderSource(shader, Text(text))
            self.glCompileShader(shader)
            self.glAttachShader(program, shader)
        self.glBindAttribLocation(program, 0, "position")
        self.glLinkProgram(program)
        self.glUseProgram(program)
        return program

    def set_matrix(self, program, name, matrix):
        """`matrix` is as on paper."""
        self.glUniformMatrix4fv(self.glGetUniformLocation(program, name), 1, 0, columns(matrix))

    def set_attribute(self, index, values):
        values = np.array(values, np.float32)
        self.glBindBuffer(GL.ARRAY_BUFFER, self.new("glGenBuffers"))
        self.glBufferData(GL.ARRAY_BUFFER, values.nbytes, values, GL.STATIC_DRAW)
        self.glVertexAttribPointer(index, values.shape[1], GL.FLOAT, 0, 0, None)
        self.glEnableVertexAttribArray(index)

    def draw_points(self, mode, points):
        self.glBegin(mode)
        for point in points:
            self.glVertex3f(*map(float, point))
        self.glEnd()


class MachineGl(Caller):
    """Each call is on a line of its own, counted from 1."""

    def __init__(self, size=SIZE, **window):
        self.log = MatrixLog()
        self.machine = Machine(self.log)
        self.machine.create_window(size, **window)
        self.line = 0

    def call(self, name, arguments):
        self.line += 1
        given = [FixedMemory(each.tobytes()) if isinstance(each, np.ndarray) else each for each in arguments]
        return self.machine.call(name, given, Where("main", self.line))

    def new(self, generator):
        return self.call(generator, (1, None))[0]

    def get(self, question, count):
        return self.glGetFloatv(question, None)

    def built(self, at_frame=None):
        return build_scene(self.machine.recording(), at_frame)

    def last_draw(self):
        return self.machine.recording().frames[-1].draws[-1]

    def pixels(self):
        return fl.render(self.built().scene, samples=1)[..., :3]

    def alarms(self):
        return [each.code for each in fl.check(self.built().scene) if each.severity != "note"]


class RealGl(Caller):
    def __init__(self):
        self._kept = []  # client arrays, which GL reads later

    def call(self, name, arguments):
        if name == "glShaderSource":
            arguments = arguments[0], 1, ctypes.byref(ctypes.c_char_p(arguments[1].encode())), None
        address = QOpenGLContext.currentContext().getProcAddress(name.encode())
        return ctypes.CFUNCTYPE(ctypes.c_int)(address)(*(self._converted(name, each) for each in arguments))

    def _converted(self, name, value):
        if isinstance(value, float):
            return ctypes.c_double(value) if name in _TAKE_DOUBLES else ctypes.c_float(value)
        if isinstance(value, list):
            value = np.array(value, np.float32)
        if isinstance(value, np.ndarray):
            self._kept.append(value)
            return ctypes.c_void_p(value.ctypes.data)
        if isinstance(value, int):
            return ctypes.c_ssize_t(value)
        return value.encode() if isinstance(value, str) else value

    def new(self, generator):
        names = np.zeros(1, np.uint32)
        self.call(generator, (1, names))
        return int(names[0])

    def get(self, question, count):
        values = np.zeros(16, np.float32)
        self.glGetFloatv(question, values)
        return values[:count].tolist()

    def pixels(self):
        pixels = np.zeros((SIZE[1], SIZE[0], 4), np.uint8)
        self.glReadPixels(0, 0, *SIZE, GL.RGBA, GL.UNSIGNED_BYTE, pixels)
        return pixels[::-1, :, :3]


@contextmanager
def real_gl():
    """It needs a QApplication."""
    with desktop_context(SIZE):
        gl = RealGl()
        gl.glViewport(0, 0, *SIZE)
        gl.glScissor(0, 0, *SIZE)
        gl.glClear(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT)
        yield gl


def columns(matrix):
    return np.array(matrix, float).ravel(order="F").tolist()


def both_pictures(program):
    """The machine, and the pictures that it and real OpenGL give for a function that makes calls."""
    with real_gl() as gl:
        program(gl)
        real = gl.pixels()
    machine = MachineGl()
    program(machine)
    return machine, machine.pixels(), real


def differing_pixels(one, other):
    return int((np.abs(one.astype(int) - other).max(axis=2) > 3).sum())
