"""Finding the links in prose, Markdown and HTML, and judging them where they stand."""
