"""Users' programs: from their GL calls, or their source, to a scene and the origin of each part of it."""
