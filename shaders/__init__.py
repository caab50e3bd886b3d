"""GLSL ES 1.00. The renderer puts the version, the precision and each variant's defines in front."""
