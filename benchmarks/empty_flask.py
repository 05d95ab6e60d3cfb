"""The floor for any Flask service: a route that does nothing, under the stock gevent worker."""

from flask import Flask

app = Flask(__name__)


@app.route("/<path:_>", methods=["GET", "POST"])
def nothing(_: str) -> str:
    return ""
