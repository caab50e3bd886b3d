"""Kotlin, on the classes and libraries that Java has."""
