"""JOML. A method changes its object and returns it, unless it is given a destination as its last argument."""
