"""Pure functions over typed values. Nothing here knows of HTTP, files or a terminal."""
