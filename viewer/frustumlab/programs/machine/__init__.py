"""The GL state machine: a stream of calls in, a recording of draws out, and from that a scene with its origins."""

from frustumlab.programs.machine.machine import Machine

__all__ = ["Machine"]
