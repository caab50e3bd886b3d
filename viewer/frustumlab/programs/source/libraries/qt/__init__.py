"""Qt, in C++ and in Python."""
