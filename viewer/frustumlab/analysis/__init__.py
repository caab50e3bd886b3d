"""Why the picture looks as it does, worked out with numpy alone."""
