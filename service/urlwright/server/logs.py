"""JSON log lines. Nothing a caller sent reaches them, but for a well-formed request id."""

import logging
import os
import re
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

import orjson

_REQUEST_ID = re.compile(r"[A-Za-z0-9._:=+/-]{1,128}")


class Stream:
    """Takes whole lines, each in one write so that workers never interleave, and never waits."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._rest = b""
        self.on_drop: Callable[[], None] = lambda: None

    def unblock(self) -> Callable[[], None]:
        """Return what undoes it, since other processes may share the descriptor's mode."""
        with suppress(OSError):
            # The shell is reading from a terminal meanwhile, so open it anew.
            self._descriptor = os.open(os.ttyname(self._descriptor), os.O_WRONLY | os.O_NOCTTY)
        with suppress(OSError):
            if os.get_blocking(self._descriptor):
                os.set_blocking(self._descriptor, False)
                return lambda: os.set_blocking(self._descriptor, True)
        return lambda: None

    def write(self, line: bytes) -> None:
        # A reader may have taken part of the last line, which must end before another begins.
        if self._rest:
            self._rest = self._offer(self._rest)
        rest = line if self._rest else self._offer(line)
        if len(rest) == len(line):
            self.on_drop()
        else:
            self._rest = rest

    def _offer(self, data: bytes) -> bytes:
        """Return what was not taken."""
        try:
            return data[os.write(self._descriptor, data) :]
        except OSError:
            return data


REQUESTS, MESSAGES = Stream(1), Stream(2)


def request_id(offered: str) -> str:
    return offered if _REQUEST_ID.fullmatch(offered) else os.urandom(12).hex()


def _line(level: str, fields: dict[str, object], fault: BaseException | None) -> bytes:
    line = {"time": datetime.now(UTC), "level": level, **fields}
    if fault:
        # What was raised and where, but not its message, which may quote the caller.
        frames = traceback.extract_tb(fault.__traceback__, limit=-20)
        line["exception"] = type(fault).__name__
        line["traceback"] = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
    return orjson.dumps(line, option=orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE)


def write(fields: dict[str, object], fault: BaseException | None = None) -> None:
    REQUESTS.write(_line("error" if fault else "info", fields, fault))


class Handler(logging.Handler):
    """gunicorn's own messages, in the same form, on standard error."""

    def emit(self, record: logging.LogRecord) -> None:
        fault = record.exc_info[1] if record.exc_info else None
        MESSAGES.write(_line(record.levelname.lower(), {"message": record.getMessage()}, fault))
