"""From a validated request to its answer.

An operation that has a batch route is prepared once from its options, and then applied to each
text, so the single route and the batch run the same function.
"""

from collections.abc import Callable

from urlwright.api.wording import Json, Wording, span_json
from urlwright.audit.analysis import Analyzer, query_findings
from urlwright.audit.guards.outbound import OutboundGuard
from urlwright.audit.guards.redirect import check_redirect as judge_redirect
from urlwright.codec.advice import about_decoding, about_encoding
from urlwright.codec.decode import Decoder
from urlwright.codec.encode import Encoder
from urlwright.parse.pairs import read_pairs, read_pairs_split_at_commas
from urlwright.parse.parser import Parser
from urlwright.parse.parts import parts_of
from urlwright.query.build import build_query
from urlwright.query.readers import READERS
from urlwright.rewrite.build import Additions, build_url
from urlwright.rewrite.canonical import Policy
from urlwright.rewrite.site_advice import Adviser
from urlwright.syntax.findings import FAMILIES, RULES, RefusalError
from urlwright.syntax.layout import Layout

Apply = Callable[[str], object]
Prepare = Callable[[Json, Wording], Apply]
Handler = Callable[[Json, Wording], object]


def encode(options: Json, wording: Wording) -> Apply:
    encoder = Encoder(**options)

    def apply(text: str) -> Json:
        encoded = encoder.encode(text)
        findings = about_encoding(text, encoder)
        return {"encoded": encoded, "findings": findings and wording.findings(findings)}

    return apply


def decode(options: Json, wording: Wording) -> Apply:
    decoder = Decoder(**options)

    def apply(text: str) -> Json:
        decoded = decoder.decode(text)
        findings = about_decoding(text, decoded, decoder)
        return {
            "decoded": decoded.text,
            "layers": decoded.layers,
            "findings": findings and wording.findings(findings),
        }

    return apply


def parse(options: Json, _: Wording) -> Apply:
    parser = Parser(**options)
    return lambda text: parts_of(parser.parse(text))


def analyze(options: Json, wording: Wording) -> Apply:
    parser = Parser(options["base"], options["default_scheme"])
    analyzer = Analyzer(parser, options["protected_domains"], options["ignore"])

    def apply(text: str) -> Json:
        analysis = analyzer.analyze(text)
        return {
            "parts": analysis.parts,
            "spans": _spans(analysis.spans),
            "canonical": analysis.canonical,
            "redacted": analysis.redacted,
            "display_host": analysis.display_host,
            "nested": analysis.nested,
            "destination": analysis.destination,
            "findings": wording.findings(analysis.findings),
        }

    return apply


def _spans(layout: Layout) -> Json:
    scheme, userinfo, host, port, path, query, fragment = layout
    return {
        "scheme": span_json(scheme),
        "userinfo": span_json(userinfo),
        "host": span_json(host),
        "port": span_json(port),
        "path": span_json(path),
        "query": span_json(query),
        "fragment": span_json(fragment),
    }


def canonicalize(options: Json, wording: Wording) -> Apply:
    policy = {name: it for name, it in options.items() if name not in ("base", "default_scheme")}
    adviser = Adviser(Parser(options["base"], options["default_scheme"]), Policy(**policy))

    def apply(text: str) -> Json:
        advice = adviser.advise(text)
        return {
            "url": advice.url,
            "changes": advice.changes,
            "redirect_to": advice.redirect_to,
            "link_element": advice.link_element,
            "findings": advice.findings and wording.findings(advice.findings),
        }

    return apply


def query_parse(request: Json, wording: Wording) -> Json:
    query = request["query"].removeprefix("?")
    pairs = read_pairs_split_at_commas(query) if request["split_commas"] else read_pairs(query)
    backends = dict.fromkeys(request["backends"] or READERS)
    return {
        "params": [{"name": name, "value": value} for name, value in pairs],
        "readings": {backend: _reading(backend, query, wording) for backend in backends},
        "findings": wording.findings(query_findings(request["query"])),
    }


def _reading(backend: str, query: str, wording: Wording) -> Json:
    try:
        return {"value": READERS[backend](query), "error": None}
    except RefusalError as refusal:
        return {"value": None, "error": wording.say(refusal.cause)}


def query_build(request: Json, wording: Wording) -> Json:
    query, findings = build_query(**request)
    return {"query": query, "findings": wording.findings(findings)}


def build(request: Json, wording: Wording) -> Json:
    additions = {name: value for name, value in request.items() if name != "base"}
    for name in ("set_params", "add_params"):
        additions[name] = [(pair["name"], pair["value"]) for pair in request[name]]
    url, findings = build_url(request["base"], Additions(**additions))
    return {"url": url, "findings": wording.findings(findings)}


def check_redirect(request: Json, wording: Wording) -> Json:
    location, reason = judge_redirect(
        request["url"], request["base"], request["allow"], request["exact"]
    )
    return {"allowed": reason is None, "location": location, "reason": wording.reason(reason)}


def check_outbound(request: Json, wording: Wording) -> Json:
    guard = OutboundGuard(request["allow"], request["allow_networks"], request["ports"])
    verdict = guard.check(request["url"], request["addresses"], request["text_only"])
    return {
        "allowed": verdict.reason is None,
        "url": verdict.url,
        "host": verdict.host,
        "addresses": verdict.addresses,
        "reason": wording.reason(verdict.reason),
    }


def rules(wording: Wording) -> Json:
    codes = sorted(RULES, key=lambda code: FAMILIES.index(RULES[code].family))
    return {"rules": [_rule(code, wording) for code in codes]}


def _rule(code: str, wording: Wording) -> Json:
    family, severity, example = RULES[code]
    words = wording.rules[code]
    return {"code": code, "family": family, "severity": severity, **words, "example": example}
