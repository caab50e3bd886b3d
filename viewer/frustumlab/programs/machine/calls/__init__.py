"""What each GL call does to the context. Importing this package fills the registry."""

from frustumlab.programs.machine.calls import harmless, state

__all__ = ["harmless", "state"]
