"""Paths that last: slugs, and the redirects of a site that moves."""
