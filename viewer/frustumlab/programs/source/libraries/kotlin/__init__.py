"""The part of Kotlin's standard library that renderers use."""
