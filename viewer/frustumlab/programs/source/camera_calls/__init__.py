"""Follows pasted code for its camera alone: the calls that make a projection or a view, and what they lack."""
