"""The parts of a figure that can be dragged, and the scene that each drag makes."""
