"""What each operation accepts."""

from typing import Any

from marshmallow import Schema

from urlwright.api.fields import (
    Choice,
    Count,
    Data,
    Entries,
    Flag,
    Punctuation,
    Record,
    Text,
    UrlText,
    described,
)
from urlwright.codec.charsets import CHARSETS
from urlwright.codec.decode import ON_INVALID
from urlwright.codec.encode import MODES
from urlwright.query.build import ARRAY_STYLES, ESCAPERS, NULLS
from urlwright.query.readers import READERS
from urlwright.rewrite.canonical import CHOICES
from urlwright.syntax import limits


class Request(Schema):
    error_messages = {"unknown": "unknown", "type": "object"}  # noqa: RUF012


def _flag(description: str, default: bool = False) -> Flag:
    return Flag(**described(description, default))


def _texts(description: str, default: tuple[()] | None = ()) -> Entries:
    return Entries(Text(), **described(description, default))


def _charset() -> Choice:
    description = "The character encoding that escapes stand for. It is never guessed."
    return Choice("Charset", CHARSETS, **described(description, "utf-8"))


def _allow(description: str, default: tuple[()] | None) -> Entries:
    forms = (
        "`https://app.example.com`, `https://*.example.com` (subdomains only), "
        "`https://example.com/docs` (that path and below) or `example.com` (https)."
    )
    return Entries(Text(), **described(f"{description} Each is like {forms}", default))


class EncodeRequest(Request):
    text = Text(**described("The raw text."))
    mode = Choice(
        "Mode",
        MODES,
        **described(
            "`component` for one value, `url` for a whole URL, `form` for one name or value of "
            "`application/x-www-form-urlencoded`.",
            "component",
        ),
    )
    safe = Punctuation(
        **described(
            "More ASCII punctuation to leave alone, never `%`: `/` for an object key, `!'()*` to "
            "match `encodeURIComponent`.",
            "",
            pattern=Punctuation.PATTERN,
        )
    )
    keep_escapes = _flag("Leave a valid `%XX` as it is, for text that is half encoded.")
    charset = _charset()


class DecodeRequest(Request):
    text = Text(**described("The encoded text."))
    mode = Choice(
        "Mode",
        MODES,
        **described(
            "`component` decodes every escape, and `form` also reads `+` as a space. `url` leaves "
            "the host and escapes of reserved characters: its output is for reading, not sending.",
            "component",
        ),
    )
    plus_as_space = _flag("Read a literal `+` as a space; in `url` mode, only in the query.")
    max_layers = Count(1, limits.DECODE_LAYERS, **described("The most layers to remove.", 1))
    on_invalid = Choice(
        "OnInvalid",
        ON_INVALID,
        **described(
            "For a stray `%` or bad bytes: `fail` with a 422, `keep` them as typed, or `replace` "
            "bad bytes with U+FFFD as browsers do.",
            "fail",
        ),
    )
    percent_u = _flag("Also read the legacy `%uXXXX` escapes.")
    charset = _charset()


class ParseRequest(Request):
    url = UrlText(**described("A URL, or with `base` a relative reference."))
    base = UrlText(**described("The absolute URL to resolve `url` against.", None))
    default_scheme = Choice(
        "DefaultScheme",
        ("http", "https"),
        **described("Without `base`, the scheme for `example.com/a` or `localhost:8080`.", None),
    )


class AnalyzeRequest(ParseRequest):
    protected_domains = _texts("Your own domains, whose imitations draw `lookalike-domain`.")
    ignore = _texts("Finding codes or whole families to leave out. `/rules` lists both.")


class CanonicalizeRequest(ParseRequest):
    force_https = _flag("Turn `http` into `https`.")
    www = Choice(
        "KeepAddRemove",
        CHOICES,
        **described("Add `www.` to a bare registrable domain, or remove it.", "keep"),
    )
    trailing_slash = Choice(
        "KeepAddRemove",
        CHOICES,
        **described("Add a final `/` (not to a file name), or remove it (not from `/`).", "keep"),
    )
    drop_index = _flag("Drop a final `index.html`, `index.php`, `default.aspx` and the like.")
    lowercase_path = _flag("Lower the ASCII letters of the path.")
    strip_tracking = _flag("Remove known tracking parameters.", True)
    drop_params = _texts(
        "More parameters to remove. A name may end in `*`. One given in full also removes a "
        "path's `;name=value`."
    )
    keep_params = _texts("Exceptions to both removals. A name may end in `*`.")
    sort_query = _flag("Sort parameters by name. Repeats of a name keep their order.")
    drop_fragment = _flag("Drop the fragment.")
    drop_userinfo = _flag("Drop the username and the password.")
    unwrap = _flag("Follow known link wrappers first, with no network.")


class QueryParseRequest(Request):
    query = UrlText(**described("A query string. One leading `?` is ignored."))
    backends = Entries(
        Choice("Backend", READERS), **described("The readings to give; all when empty.", ())
    )
    split_commas = _flag("In `params`, let each literal comma of a value start another pair.")


class QueryBuildRequest(Request):
    data = Data(**described("The values to write, in order.", additionalProperties=True))
    backend = Choice("Backend", READERS, **described("Who will read the query.", "whatwg"))
    array_style = Choice(
        "ArrayStyle",
        ARRAY_STYLES,
        **described("How to write lists. By default, the first that `backend` reads whole.", None),
    )
    nulls = Choice(
        "Nulls", NULLS, **described("Leave a null out, write `a`, or write `a=`.", "omit")
    )
    space = Choice("Space", ESCAPERS, **described("How to write a space.", "%20"))


class RawPair(Request):
    name = Text(**described("The raw name."))
    value = Text(**described("The raw value; null writes a bare key.", None))


class BuildRequest(Request):
    base = UrlText(**described("An absolute URL, or a path that starts with one `/`."))
    username = Text(**described("The raw username.", None))
    password = Text(**described("The raw password.", None))
    segments = _texts("Raw path segments to append.")
    remove_params = _texts("Names of parameters to remove.")
    set_params = Entries(
        Record(RawPair),
        **described("Each replaces the first of its name and drops the rest, or appends.", ()),
    )
    add_params = Entries(Record(RawPair), **described("Parameters to append.", ()))
    fragment = Text(**described("The raw fragment. `/orders?tab=1` stays a route.", None))


class CheckRedirectRequest(Request):
    url = UrlText(**described("Where the visitor asked to go."))
    base = UrlText(**described("The site's own URL. Its origin is allowed.", None))
    allow = _allow("Other destinations to allow.", ())
    exact = _flag("For OAuth: `url` must equal an entry of `allow` byte for byte.")


class CheckOutboundRequest(Request):
    url = UrlText(**described("What the server was asked to fetch."))
    addresses = _texts("Every address that the host resolved to.")
    text_only = _flag("Judge a name with no `addresses` on its text alone.")
    allow = _allow("The only destinations to allow; null leaves the choice open.", None)
    allow_networks = _texts("Non-public networks to allow, in CIDR notation.")
    ports = Entries(
        Count(0, 65_535), **described("The only ports to allow; null leaves it open.", None)
    )


def batch_of(single: type[Request], subject: str) -> type[Request]:
    """Derive the request that takes `inputs` in the place of the field `subject`."""
    description = f"Each stands for `{subject}`."
    fields: dict[str, Any] = {
        "inputs": Entries(Text(), limits.BATCH_INPUTS, **described(description))
    }
    fields |= {name: field for name, field in single._declared_fields.items() if name != subject}
    return type(f"Batch{single.__name__}", (Request,), fields)
