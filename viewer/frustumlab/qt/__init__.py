"""Qt's OpenGL contexts and painting, which export and the window share."""
