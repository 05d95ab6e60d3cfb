"""Keeping a stop that reaches a new worker before it has handlers of its own.

Until then it runs the main process's handlers, which would swallow the signal.
"""

import os
import signal

_STOPS = {signal.SIGTERM, signal.SIGINT, signal.SIGQUIT}


def hold_across_forks() -> None:
    os.register_at_fork(
        before=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS), after_in_parent=release
    )


def release() -> None:
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
