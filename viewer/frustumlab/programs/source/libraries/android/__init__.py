"""Android: its Matrix and GLU, GLSurfaceView, and the little of an Activity that leads to them."""
