"""Changes to a scene that take geometry to work out: navigation and framing."""
