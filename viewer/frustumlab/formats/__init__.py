"""Reading and writing: scenes, models, images, pasted matrices, calibrations and code."""
