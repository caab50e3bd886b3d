"""The interpreter: a program's source in, the GL calls that it would make out. Nothing is ever run or imported."""
