"""From a title in any script to a path segment."""
