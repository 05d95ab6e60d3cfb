from tests.calling import answer
from tests.markdown import table
from tests.running import ROOT


def test_the_table_of_redactions():
    _, *rows = table(ROOT / "docs/logs.md", "Input")
    assert [[url, answer("/analyze", url=url)["redacted"]] for url, _ in rows] == rows
