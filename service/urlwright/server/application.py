"""gunicorn with the production settings."""

import gc
import os

from gunicorn.app.base import BaseApplication

from urlwright.server import logs, stop_signals
from urlwright.server.observed import ObservedApp
from urlwright.server.worker import REQUEST_SECONDS, Logger, Worker

SETTINGS = {
    "worker_class": Worker,
    "logger_class": Logger,
    "preload_app": True,
    "graceful_timeout": REQUEST_SECONDS,
    # No header from a caller changes how its request is read.
    "forwarder_headers": "",
    "secure_scheme_headers": {},
    # With no header left to trust, this only spares parsing the peer's address on each request.
    "forwarded_allow_ips": "*",
    "control_socket_disable": True,
    "pre_fork": Worker.before_fork,
    # Frozen objects would be finalised after gevent itself, with a traceback on every exit.
    "worker_exit": lambda _arbiter, _worker: gc.unfreeze(),
    "proc_name": "urlwright",
}


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, bind: str, workers: int, keep_alive: int) -> None:
        self._settings = SETTINGS | {"bind": bind, "workers": workers, "keepalive": keep_alive}
        stop_signals.hold_across_forks()
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> ObservedApp:
        app = ObservedApp()
        # The tables live for ever, so no collection need visit them, or unshare their pages.
        gc.freeze()
        # A full collection is `Memory.tidy`'s to ask for, when it has little to visit.
        gc.set_threshold(700, 10, 1_000_000)
        return app

    def run(self) -> None:
        main, undoings = os.getpid(), [logs.REQUESTS.unblock(), logs.MESSAGES.unblock()]
        try:
            super().run()
        finally:
            # A worker leaves this way too.
            if os.getpid() == main:
                for undo in undoings:
                    undo()
