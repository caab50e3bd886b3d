"""GLM. Its vectors, matrices and quaternions are structs, so that they can be in arrays and in other structs."""

from frustumlab.programs.source.libraries.glm.names import GlmOptions, glm_names

__all__ = ["GlmOptions", "glm_names"]
