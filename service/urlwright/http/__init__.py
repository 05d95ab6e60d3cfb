"""The HTTP door: routes, problems, batches and the OpenAPI document."""
