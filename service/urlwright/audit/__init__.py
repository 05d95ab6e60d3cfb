"""What is wrong with a URL, and whether it may be used."""
