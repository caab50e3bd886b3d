"""Projections, poses, lenses, distortion, and each API's clip rules."""
