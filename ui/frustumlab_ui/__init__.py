"""The window. Data flows one way: widget, store, scene, frame, and from there to every view."""
