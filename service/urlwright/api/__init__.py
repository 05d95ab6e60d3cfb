"""The HTTP contract: schemas, handlers, wording and routes."""
