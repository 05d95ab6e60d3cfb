"""Query strings as backends read them, and as they should be written."""
