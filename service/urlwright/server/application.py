"""gunicorn with the production settings."""

import atexit
import gc
import os
import shutil
import tempfile
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication

from urlwright.server import stop_signals

SETTINGS = {
    # Idle connections starve the sync and gthread workers.
    "worker_class": "urlwright.server.worker.Worker",
    "logger_class": "urlwright.server.logs.GunicornLogger",
    "preload_app": True,
    # Also the deadline for a request's headers.
    "keepalive": 5,
    "graceful_timeout": 30,
    # A SCRIPT_NAME header from a caller would otherwise cause a 500.
    "forwarder_headers": "",
    "secure_scheme_headers": {},
    # With no header left to trust, this only spares parsing the peer's address on each request.
    "forwarded_allow_ips": "*",
    # Every byte of an answer must pass through `HeldSocket.sendall`, to stay in order.
    "sendfile": False,
    "control_socket_disable": True,
    # Frozen objects would be finalised after gevent itself, with a traceback on every exit.
    "worker_exit": lambda _arbiter, _worker: gc.unfreeze(),
    "proc_name": "urlwright",
}


def _remove(folder: str, owner: int) -> None:
    # A worker runs this at its exit too, and must leave the folder to the others.
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, bind: str, workers: int) -> None:
        # The workers' counters are files here. prometheus_client reads the variable on import.
        scratch = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="urlwright-")
        self._settings = SETTINGS | {
            "bind": bind,
            "workers": workers,
            "worker_tmp_dir": scratch,
        }
        atexit.register(_remove, scratch, owner=os.getpid())
        stop_signals.hold_across_forks()
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        from urlwright.server.observed import ObservedApp

        app = ObservedApp()
        # The tables loaded so far live for ever, and answers hold no cycles to collect.
        gc.freeze()
        gc.set_threshold(100_000)
        return app
