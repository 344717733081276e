"""Record a scene as display lists, then draw and encode them."""
