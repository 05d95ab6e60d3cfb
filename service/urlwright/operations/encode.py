from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Annotated

from msgspec import Struct

from urlwright.core.codec.encode import Encoder
from urlwright.core.codec.encoding_advice import about_encoding, may_draw_findings
from urlwright.operations.frame.answers import Findings, findings_of
from urlwright.operations.frame.operation import InBulk, Refusals, Spec, batch_operation
from urlwright.operations.frame.options import Charset, Mode
from urlwright.operations.frame.shapes import Rules


class EncodeResponse(Struct, frozen=True):
    encoded: Annotated[str, "With upper-case hex digits."]
    findings: Findings


SPEC = Spec(
    "/encode",
    "codec",
    examples={
        "A value": {"text": "Tom & Jerry / 台北"},
        "A whole URL": {"text": "https://例子.台灣/a b?q=茶", "mode": "url"},
    },
    bad_inputs=Refusals(
        ("invalid-host", "unencodable-character"), {"text": "台北", "charset": "windows-1252"}
    ),
    main="encoded",
    spaces_are_text=True,
)


@batch_operation("text", SPEC)
def encode(
    *,
    mode: Annotated[
        Mode,
        "`component` for one value, `url` for a whole URL, `form` for one name or value of "
        "`application/x-www-form-urlencoded`.",
    ] = "component",
    safe: Annotated[
        str,
        Rules(pattern=(r"^[!-$&-/:-@\[-`{-~]*$", "punctuation")),
        "More ASCII punctuation to leave alone, never `%`: `/` for an object key, `!'()*` to "
        "match `encodeURIComponent`.",
    ] = "",
    keep_escapes: Annotated[
        bool, "Leave a valid `%XX` as it is, for text that is half encoded."
    ] = False,
    charset: Charset = "utf-8",
) -> Callable[[Annotated[str, "The raw text."]], EncodeResponse]:
    """Percent-encode a value, a whole URL or a form field.

    Escapes what the mode requires, and warns when the text suggests another mode. In `url` mode a
    host is never percent-encoded: an international one becomes Punycode.
    """
    encoder = Encoder(mode, safe, keep_escapes, charset)

    def apply(text: str) -> EncodeResponse:
        return EncodeResponse(encoder.encode(text), findings_of(about_encoding(text, encoder)))

    def screened_findings(text: str) -> Findings:
        is_suspect = may_draw_findings(text, encoder)
        return findings_of(about_encoding(text, encoder)) if is_suspect else ()

    def apply_to_many(texts: Sequence[str]) -> list[EncodeResponse]:
        any_is_suspect = may_draw_findings(" ".join(texts), encoder)
        findings = map(screened_findings, texts) if any_is_suspect else repeat(())
        return list(map(EncodeResponse, encoder.encode_each(texts), findings))

    return InBulk(apply, apply_to_many)
