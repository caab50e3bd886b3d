"""One front end for each language: its syntax tree as the interpreter's nodes, and its own rules."""
