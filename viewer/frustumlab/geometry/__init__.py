"""Matrices, meshes and clipping, in numpy alone."""
