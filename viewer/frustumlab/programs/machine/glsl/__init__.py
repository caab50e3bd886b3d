"""Reading GLSL: what a shader declares, and how it makes gl_Position. Nothing is compiled or run."""
