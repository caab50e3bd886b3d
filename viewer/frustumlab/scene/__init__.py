"""The scene's records, and the frame of draws that a scene resolves to."""
