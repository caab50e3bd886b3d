"""Python's built-in types, its standard library, and the libraries that its 3D programs use."""
