"""The dock panels. A panel is one file here, and one line in `registry.py`."""
