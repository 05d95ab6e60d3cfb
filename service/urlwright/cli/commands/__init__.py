"""Commands that an operation's declaration alone does not give. Each module has a `command`."""
