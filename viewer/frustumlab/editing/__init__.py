"""Changes to a scene: by dotted key, by moving the camera, and to its passes."""
