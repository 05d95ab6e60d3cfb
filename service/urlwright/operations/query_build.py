from typing import Annotated

from msgspec import Struct

from urlwright.core.query.build import ArrayStyle, Nulls, Space, build_query
from urlwright.core.query.readers import Backend
from urlwright.operations.frame.answers import Findings, findings_of
from urlwright.operations.frame.operation import Refusals, Spec, operation
from urlwright.operations.frame.shapes import JsonObject, Rules

NamedBackend = Annotated[Backend, Rules(named="Backend")]


class QueryBuildResponse(Struct, frozen=True):
    query: Annotated[str, "Without a leading `?`."]
    findings: Findings


SPEC = Spec(
    "/query/build",
    "query",
    examples={"For PHP": {"data": {"tags": ["a", "b c"], "archived": False}, "backend": "php"}},
    bad_inputs=Refusals(("too-deep", "expands-too-far", "inexact-number"), {"data": {"id": 1e30}}),
    main="query",
)


@operation(SPEC)
def query_build(
    data: Annotated[JsonObject, "The values to write, in order."],
    *,
    backend: Annotated[NamedBackend, "Who will read the query."] = "whatwg",
    array_style: Annotated[
        ArrayStyle | None,
        Rules(named="ArrayStyle"),
        "How to write lists. By default, the first that `backend` reads whole.",
    ] = None,
    nulls: Annotated[
        Nulls, Rules(named="Nulls"), "Leave a null out, write `a`, or write `a=`."
    ] = "omit",
    space: Annotated[Space, Rules(named="Space"), "How to write a space."] = "%20",
) -> QueryBuildResponse:
    """Write JSON as a query that a backend reads back whole.

    Reads its own output back as `backend` would, and reports any loss as `lossy-query`.
    """
    query, findings = build_query(data, backend, array_style, nulls, space)
    return QueryBuildResponse(query, findings_of(findings))
