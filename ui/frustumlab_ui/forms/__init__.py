"""Editors for scene keys, built from the fields' declarations."""
