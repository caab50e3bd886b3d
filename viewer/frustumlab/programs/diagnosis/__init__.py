"""What is wrong with a program's picture, at which line, and the edit that mends it."""
