"""What each GL call does to the context. Importing this package fills the registry."""

from frustumlab.programs.machine.calls import (  # noqa: F401
    arrays,
    buffers,
    draws,
    framebuffers,
    harmless,
    immediate,
    lists,
    matrices,
    multi_draws,
    programs,
    queries,
    state,
    uniforms,
)
