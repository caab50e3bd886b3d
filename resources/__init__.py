"""Icons, lessons and the desktop entry."""
