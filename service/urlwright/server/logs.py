"""JSON log lines. Nothing a caller sent reaches them, but for a well-formed request id."""

import logging
import os
import re
import sys
import traceback
from contextlib import suppress
from datetime import UTC, datetime

import orjson
from gunicorn.glogging import Logger

_REQUEST_ID = re.compile(r"[A-Za-z0-9._:=+/-]{1,128}")


def request_id(offered: str) -> str:
    return offered if _REQUEST_ID.fullmatch(offered) else os.urandom(12).hex()


def _line(level: str, fields: dict[str, object]) -> bytes:
    line = {"time": datetime.now(UTC), "level": level, **fields}
    return orjson.dumps(line, option=orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE)


def write(fields: dict[str, object], fault: BaseException | None = None) -> None:
    """Log to standard output in one write, so that the workers' lines never interleave."""
    if fault:
        fields = fields | _describe(fault)
    # A log that has lost its reader or its disk is no reason to fail the request.
    with suppress(OSError):
        os.write(sys.stdout.fileno(), _line("error" if fault else "info", fields))


def _describe(fault: BaseException) -> dict[str, object]:
    """Say what was raised and where, but not its message, which may quote the caller."""
    frames = traceback.extract_tb(fault.__traceback__, limit=-20)
    return {
        "exception": type(fault).__name__,
        "traceback": [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames],
    }


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields: dict[str, object] = {"message": record.getMessage()}
        if record.exc_info and record.exc_info[1]:
            fields |= _describe(record.exc_info[1])
        return _line(record.levelname.lower(), fields).decode().rstrip()


class GunicornLogger(Logger):  # type: ignore[misc]
    """gunicorn's own messages, in the same form, on standard error."""

    def setup(self, cfg: object) -> None:
        super().setup(cfg)
        for handler in self.error_log.handlers:
            handler.setFormatter(_JsonFormatter())
