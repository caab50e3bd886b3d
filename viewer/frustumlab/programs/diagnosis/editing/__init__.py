"""Changes to a program's own text. None of them is trusted until the changed program has been read again."""
