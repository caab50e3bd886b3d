"""Starts the application, and reports unexpected exceptions."""
