"""Runs a program under apitrace, and leaves a trace of its first frames. Nothing else starts a user's program."""
