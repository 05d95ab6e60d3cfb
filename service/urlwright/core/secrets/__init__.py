"""What is secret, in one URL and in a whole log alike."""
