"""The Flask application: routes from the table of operations, and every error as a problem."""

from collections.abc import Callable
from wsgiref.types import WSGIEnvironment

import orjson
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from urlwright import __version__
from urlwright.api import body, handlers, openapi, problems, turns
from urlwright.api.lean import FinishedJson, PathRoutedFlask
from urlwright.api.operations import OPERATIONS, Operation
from urlwright.api.pages import pages
from urlwright.api.problems import ProblemError
from urlwright.api.validation import Loader
from urlwright.api.wording import Wording, wording_for
from urlwright.syntax.findings import RefusalError

# What a request leaves in its WSGI environment for the log line and the metrics.
PROBLEM_CODE = "urlwright.code"
FAULT = "urlwright.fault"
BATCH_SIZE = "urlwright.inputs"


def create_app() -> Flask:
    app = PathRoutedFlask("urlwright", static_folder=None)
    app.url_map.merge_slashes = False
    for operation in OPERATIONS:
        app.add_url_rule(operation.path, operation.path, _view(operation), methods=["POST"])
    app.register_blueprint(pages)
    app.register_error_handler(Exception, _problem)

    @app.get("/healthz")
    def health() -> Response:
        return Response(
            orjson.dumps({"status": "ok", "version": __version__}), content_type="application/json"
        )

    @app.get("/rules")
    def rules() -> Response:
        wording = _wording(request.environ)
        response = _worded(handlers.rules(wording), wording)
        response.vary.add("Accept-Language")
        return response

    @app.get("/openapi.json")
    def contract_json() -> Response:
        return Response(orjson.dumps(openapi.contract()), content_type="application/json")

    @app.get("/openapi.yaml")
    def contract_yaml() -> Response:
        return Response(openapi.contract_yaml(), content_type="application/yaml")

    return app


def _view(operation: Operation) -> Callable[[], Response]:
    loader = Loader(operation.request)
    takes_any_data = "data" in loader.schema.fields
    is_batch = "inputs" in loader.schema.fields

    def view() -> Response:
        environ = request.environ
        wording = _wording(environ)
        sent = body.read(environ)
        loaded = loader.load(body.parse(sent, takes_any_data))
        if is_batch:
            environ[BATCH_SIZE] = len(loaded["inputs"])
        if len(sent) <= turns.LARGE:
            return FinishedJson(operation.answer(loaded, wording), wording.language)
        with turns.lane():
            # A batch gives way by itself, between its inputs.
            if is_batch:
                return FinishedJson(operation.answer(loaded, wording), wording.language)
            return FinishedJson(turns.aside(operation.answer, loaded, wording), wording.language)

    return view


def _wording(environ: WSGIEnvironment) -> Wording:
    return wording_for(environ.get("HTTP_ACCEPT_LANGUAGE", ""))


def _worded(
    answer: object, wording: Wording, status: int = 200, media_type: str = "application/json"
) -> Response:
    response = Response(orjson.dumps(answer), status, content_type=media_type)
    response.headers.add("Content-Language", wording.language)
    return response


def _problem(error: Exception) -> Response:
    allowed = None
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        problem: ProblemError | RefusalError = ProblemError("method-not-allowed", allowed=allowed)
    elif isinstance(error, HTTPException):
        problem = ProblemError("not-found" if isinstance(error, NotFound) else "bad-request")
    elif isinstance(error, ProblemError | RefusalError):
        problem = error
    elif isinstance(error, turns.DeadlineError):
        problem = ProblemError("unavailable")
    else:
        # Flask would log the exception's message, which may quote the caller.
        request.environ[FAULT] = error
        problem = ProblemError("internal-error")
    request.environ[PROBLEM_CODE] = problem.cause.code
    wording = _wording(request.environ)
    document = problems.document(problem, wording)
    response = _worded(document, wording, document["status"], problems.MEDIA_TYPE)
    if allowed:
        response.headers["Allow"] = allowed
    if problem.cause.code == "unavailable":
        response.headers["Retry-After"] = "1"
    return response
