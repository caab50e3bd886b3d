"""Java: whole programs, and fragments with or without a class around them."""
