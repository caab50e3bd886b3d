"""C and C++, which are read alike."""
