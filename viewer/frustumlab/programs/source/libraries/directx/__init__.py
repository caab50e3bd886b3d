"""Direct3D and its libraries of matrices. Their vectors are rows, so their rows lie in memory as GL's columns do."""
