"""Errors, number formatting and the version, which every other package uses."""

VERSION = "1.1.0"
