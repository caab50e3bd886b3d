"""Immutable records whose fields are each declared once, and the dotted keys that address them."""
