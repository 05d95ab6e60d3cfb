"""The manual, held to what the service does."""

import json
import re
import shlex

import pytest

from tests.calling import answer, post
from tests.markdown import PAGES, blocks, table
from tests.running import ROOT
from tools.rule_reference import reference

EXAMPLES = [
    pytest.param(block, id=page.stem) for page in PAGES for block in blocks(page, "console")
]


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_shows_its_real_output(example):
    command, _, output = example.partition("\n")
    _, _, _, address, *_, body = shlex.split(command)
    assert post(address.removeprefix("localhost:8000"), json.loads(body)).json == json.loads(output)


def test_the_table_of_query_conventions():
    (_, *backends), *rows = table(ROOT / "docs/queries.md", "Query")
    for query, *cells in rows:
        readings = answer("/query/parse", query=query)["readings"]
        shown = [None if cell == "refuses" else json.loads(cell) for cell in cells]
        assert shown == [readings[backend]["value"] for backend in backends], query


def test_the_table_of_redactions():
    _, *rows = table(ROOT / "docs/audit.md", "Input")
    assert [[url, answer("/analyze", url=url)["redacted"]] for url, _ in rows] == rows


def test_the_rule_reference_is_current():
    assert (ROOT / "docs/rules.md").read_text("utf-8") == reference(), "run `make generated`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ /?(.*)", target.read_text("utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
