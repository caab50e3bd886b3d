"""Reading and writing: scenes, models, cameras, images and pasted matrices."""
