"""Rust's standard library and its graphics crates."""
