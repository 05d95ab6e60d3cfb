import sys

import click


@click.command("openapi")
def command() -> None:
    """Print the OpenAPI contract as YAML."""
    from urlwright.http.openapi import contract_yaml

    sys.stdout.buffer.write(contract_yaml())
