from urlwright.cli.reports import Asked
from urlwright.cli.reports.fields import rows
from urlwright.cli.reports.layout import table
from urlwright.core.parse.parser import ABSOLUTE
from urlwright.core.secrets.redaction import redact
from urlwright.operations.frame.answers import as_dict
from urlwright.operations.parse import Parts, parts_of


def report(_: Asked, parts: Parts) -> str:
    # A secret stands in several parts, and only the whole URL shows that it is one.
    hidden = redact(parts.href)
    url = ABSOLUTE.try_parse(hidden)
    return table(rows(as_dict(parts_of(url)) if url else {"href": hidden}))
