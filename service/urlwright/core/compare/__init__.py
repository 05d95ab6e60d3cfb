"""How alike two URLs are, and where they differ."""
