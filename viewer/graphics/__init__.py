"""The one OpenGL ES 2 renderer, for the window and for export. It knows nothing of Qt."""
