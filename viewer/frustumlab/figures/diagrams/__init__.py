"""The teaching diagrams. Each is a figure with two cards of formulas, as plain shapes."""
