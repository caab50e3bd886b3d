"""The one OpenGL ES 2 renderer, for the window and for export. It knows nothing of Qt."""

import os

# Errors are still checked after every call. PyOpenGL's other way would import all of OpenGL.GL, and put the
# driver into its slow synchronous mode.
os.environ.setdefault("PYOPENGL_ERROR_DEBUG_OUTPUT", "0")
