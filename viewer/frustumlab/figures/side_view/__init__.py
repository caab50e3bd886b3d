"""The side view: the camera and the objects from outside, in the world or in eye space."""
