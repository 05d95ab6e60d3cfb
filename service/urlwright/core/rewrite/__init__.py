"""Changing a URL without breaking it."""
