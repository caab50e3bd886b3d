"""The open file: opening, saving, exporting and recovering it."""
