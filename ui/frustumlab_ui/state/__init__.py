"""The window's state, and the background work that follows it."""
