"""The menus' actions. An action, or a family of them, is one file here, and one line in `registry.py`."""
