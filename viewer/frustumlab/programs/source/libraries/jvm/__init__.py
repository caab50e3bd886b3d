"""The Java standard library, and the way in which Java programs call GL."""
