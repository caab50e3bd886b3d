from OpenGL import GL

from frustumlab.programs.machine.calls.registry import ENTRIES
from frustumlab.programs.machine.constants import GL_CONSTANTS
from frustumlab.programs.machine.signatures import is_harmless, signature_of


def test_each_constant_has_pyopengls_value():
    assert {name: int(getattr(GL, name)) % 2**32 for name in GL_CONSTANTS} == GL_CONSTANTS


def test_each_signature_has_as_many_arguments_as_the_real_function():
    real = {name: getattr(getattr(GL, name, None), "argNames", None) for name in ENTRIES if name != "glShaderSource"}
    counts = {name: len(names) for name, names in real.items() if names is not None}
    assert len(counts) > 250
    assert {name: len(signature_of(name)) for name in counts} == counts


def test_only_calls_that_leave_the_geometry_alone_are_harmless():
    assert all(map(is_harmless, ["glLightfv", "glTexImage2D", "glGenTextures", "glColor3f", "glDeleteBuffersARB"]))
    assert not any(map(is_harmless, ["glDepthFunc", "glVertex3f", "glMultiDrawArrays", "glDrawPixels", "gluSphere"]))
