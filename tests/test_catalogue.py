"""The catalogues of messages and rules, held to each other and to the code."""

import re
from string import Formatter

import pytest

from tests.calling import answer, client, codes, post
from tests.running import ROOT
from urlwright.api.operations import OPERATIONS
from urlwright.api.problems import STATUSES
from urlwright.api.wording import ENGLISH, LANGUAGES
from urlwright.audit.rules import CHECKS
from urlwright.syntax import data

RULES = data.load("rules")
SOURCE = "\n".join(path.read_text("utf-8") for path in (ROOT / "service").rglob("*.py"))
each_language = pytest.mark.parametrize("wording", LANGUAGES.values(), ids=LANGUAGES)


def placeholders(messages):
    return {key: {f[1] for f in Formatter().parse(text) if f[1]} for key, text in messages.items()}


@each_language
def test_every_catalogue_has_every_message_and_placeholder(wording):
    assert placeholders(wording.messages) == placeholders(ENGLISH.messages)
    named = re.findall(r'(?:RefusalError|ProblemError|Cause|finding)\(\s*"([\w.-]+)"', SOURCE)
    assert len(named) > 50
    assert set(named) <= set(wording.messages)


@each_language
def test_every_catalogue_has_every_rule_and_problem(wording):
    assert set(wording.rules) == set(RULES) >= {check.code for check in CHECKS}
    assert all(rule["title"] and rule["description"] for rule in wording.rules.values())
    refusals = {code for operation in OPERATIONS for code in operation.refusals}
    assert set(wording.problem_titles) == refusals | set(STATUSES)


def test_nothing_is_left_in_english_in_the_chinese_catalogue():
    chinese = LANGUAGES["zh"]
    rules = [text for rule in chinese.rules.values() for text in rule.values()]
    texts = [*chinese.messages.values(), *chinese.problem_titles.values(), *rules]
    assert [text for text in texts if text.isascii()] == []


@pytest.mark.parametrize("code", RULES)
def test_a_rules_example_draws_it_and_the_mended_one_does_not(code):
    rule = next(rule for rule in client.get("/rules").json["rules"] if rule["code"] == code)
    route, draws, mended = map(rule["example"].get, ("route", "draws", "mended"))
    found = [f for f in answer(route, **draws)["findings"] if f["code"] == code]
    assert found[0]["severity"] == rule["severity"]
    assert found[0]["fix"] in (None, *mended.values())
    assert code not in codes(answer(route, **mended))


@pytest.mark.parametrize(
    ("host", "said"), [("exаmple.com", "U+0430 (а)"), ("exaжple.com", "mixes writing systems")]
)
def test_a_look_alike_letter_is_named(host, said):
    assert said in answer("/analyze", url=f"https://{host}/")["findings"][0]["message"]


@pytest.mark.parametrize(
    "operation", [it for it in OPERATIONS if it.refusals], ids=lambda it: it.path
)
def test_the_contracts_example_of_a_refusal_is_one(operation):
    assert post(operation.path, operation.refused).json["code"] in operation.refusals


def test_the_rules_route_lists_every_code_in_the_callers_language():
    listed = client.get("/rules", headers={"Accept-Language": "zh"}).json["rules"]
    assert [rule["code"] for rule in listed] == list(RULES)
    assert {
        "code": "double-encoding",
        "family": "encoding",
        "severity": "warning",
        "title": "雙重編碼",
    }.items() < next(rule for rule in listed if rule["code"] == "double-encoding").items()
