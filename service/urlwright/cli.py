"""The `urlwright` command."""

import argparse
import os
import re
import sys
from collections.abc import Sequence

from urlwright import __version__
from urlwright.server.cpus import usable_cpus

_ADDRESS = re.compile(r"unix:.+|(?:\[[0-9A-Fa-f:.]+\]|[^\s:/]*):([0-9]{1,5})")


def _address(text: str) -> str:
    address = _ADDRESS.fullmatch(text)
    if not address or int(address[1] or 0) > 65_535:
        raise argparse.ArgumentTypeError(
            f"{text!r}, here or in URLWRIGHT_BIND, is not HOST:PORT, such as 127.0.0.1:8000"
        )
    return text


def _worker_count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(
            f"{text!r}, here or in URLWRIGHT_WORKERS, is not a whole number from 1 up"
        )
    return int(text)


def _arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="urlwright", description="Encode, parse, build, canonicalize and audit URLs over HTTP."
    )
    parser.add_argument("--version", action="version", version=f"urlwright {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="run the service")
    serve.add_argument(
        "--bind",
        type=_address,
        default=os.environ.get("URLWRIGHT_BIND") or "127.0.0.1:8000",
        metavar="HOST:PORT",
        help="where to listen (URLWRIGHT_BIND; now %(default)s)",
    )
    serve.add_argument(
        "--workers",
        type=_worker_count,
        default=os.environ.get("URLWRIGHT_WORKERS") or usable_cpus(),
        metavar="N",
        help="worker processes (URLWRIGHT_WORKERS, else one per usable CPU; now %(default)s)",
    )
    commands.add_parser("openapi", help="print the OpenAPI contract as YAML")
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _arguments().parse_args(argv)
    # Imported late, so that `--help` does not wait for the application to load.
    if arguments.command == "openapi":
        from urlwright.api.openapi import contract_yaml

        sys.stdout.buffer.write(contract_yaml().encode())
    else:
        from urlwright.server.application import Server

        Server(arguments.bind, arguments.workers).run()
