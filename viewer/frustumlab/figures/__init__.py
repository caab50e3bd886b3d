"""Diagrams as plain shapes, so that the window and every export format draw the same ones."""
