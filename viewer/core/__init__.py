"""The scene and its geometry. Knows nothing of files, OpenGL or Qt."""

VERSION = "1.0.0"
