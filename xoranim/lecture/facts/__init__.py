"""Each shipped scene's settings and computed facts, in a module of the scene's name."""
