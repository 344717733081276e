"""Finding what a viewer could not read, from the display lists."""
