"""C#, as fragments. Its classes, arrays and most of its nodes are Java's."""
