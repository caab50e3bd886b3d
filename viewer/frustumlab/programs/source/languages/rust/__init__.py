"""Rust, as far as fragments need it."""
