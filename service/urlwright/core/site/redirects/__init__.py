"""A map of moved pages: read, checked, and written for a server."""
