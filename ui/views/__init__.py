"""The two OpenGL views."""
