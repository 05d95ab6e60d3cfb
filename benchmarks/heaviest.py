"""The heaviest legal requests that we know of, each against a fresh worker's budget."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import quote

from benchmarks.measuring import cpu_seconds, peak_megabytes, print_table
from tests.running import Service
from urlwright.core.syntax import limits

MOST_SECONDS, MOST_MEGABYTES, LONGEST_WAIT = 5, 512, 0.25
Request = tuple[str, str, dict[str, Any]]

SITE = "http://example.com/"
FAULTY = (
    "http://a.com:b@0x7f.1/2024/A_b+%2F/..%2f/%zz%FF%2520 %00/index.php"
    "?a=1&a[]=2&a=3,4&b&c=&d=1;e=2&amp;gclid=1&token=a+b@c.de&next=//e.f?g&h=#&i=1"
)
POLICY = {
    **dict.fromkeys(("force_https", "drop_index", "lowercase_path", "sort_query", "unwrap"), True),
    "www": "remove",
    "trailing_slash": "remove",
    **{name: [f"{name}{n}*" for n in range(1000)] for name in ("drop_params", "keep_params")},
}
PROTECTED = {"protected_domains": [f"{'a.' * (n % 8)}b{n}.a" for n in range(1000)]}


def filled(opening: str, unit: str, length: int = limits.URL_LENGTH) -> str:
    return opening + unit * ((length - len(opening)) // len(unit))


def encoded(body: object) -> bytes:
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()


def batch(text: str, **options: Any) -> dict[str, Any]:
    """As many copies of `text` as the body has room for."""
    room = limits.BODY_BYTES - len(encoded({"inputs": [], **options}))
    return {"inputs": [text] * min(room // (len(encoded(text)) + 1), 10_000), **options}


def url_batches() -> Iterator[Request]:
    deep = "token=1"
    for _ in range(14):
        deep = "a=" + quote(f"http://a/?{deep}", safe="")
    in_query = ["&", "a&", "=&", "a=&", "%&", "+&", "%", "%x", "%25", "%2541&", "[]", "a[]&", "a=;"]
    in_query += ["u=http://a&", "u=http://a?", "token=a&", "_ga&", "#&a=", "%3D@&", f"{deep}&"]
    in_path = ["/", "A/", "A_/", "%/", "%FF/", "%7e", " a", "\ta", "\x01a", "//@", "a.do/", ";a="]
    urls = {f"query of `{unit[:12]}`": filled(f"{SITE}?", unit) for unit in in_query}
    urls |= {f"path of `{ascii(unit)[1:-1]}`": filled(SITE, unit) for unit in in_path}
    urls |= {
        f"host of `{unit}`": filled("http://", unit) for unit in ("@:", "a.", "a:/@", "xn--a.")
    }
    urls["long international hosts"] = "http://" + "".join(chr(0x4E00 + n) for n in range(1020))
    urls["many international labels"] = "http://" + "а." * 500 + "a"
    urls["nested wrappers"] = filled("http://google.com/url?q=" * 10 + SITE, "%2525252525/")
    urls["dozens of findings each"] = "http://a:b@0x7f.1/A_b/%zz?" + "a=%&b&c=&_ga=1&" * 11
    urls["31 different codes each"] = FAULTY
    for name, url in urls.items():
        yield "/batch/analyze", name, batch(url, **PROTECTED)
        yield "/batch/canonicalize", name, batch(url, **POLICY)
    names = ["".join(chr(0x4E00 + n + k) for k in range(1020)) + ".a" for n in range(680)]
    yield "/batch/analyze", "long protected names", {"inputs": [SITE], "protected_domains": names}
    yield "/batch/parse", "query of `%&`", batch(filled(f"{SITE}?", "%&"))
    yield "/batch/parse", "full-size base", batch("../a", base=filled(SITE, "😀", 65_000) + "/a")
    yield "/batch/analyze", "full-size base", batch(filled("?", "a&"), base=filled(SITE, "%/"))


def others() -> Iterator[Request]:
    whole = limits.BODY_BYTES - 200
    # With this in front, whatever a pass leaves alone is scanned again for each of 16 layers.
    deep = "é%" + "25" * 16 + "41"
    for unit in ("%x", "%FFa", "%FF", "%41é", "%2F", "%41", deep):
        for charset in ("utf-8", "gbk", "shift_jis"):
            options = {"mode": "url", "on_invalid": "keep", "max_layers": 16, "charset": charset}
            text = filled(deep, unit, whole * len(unit) // len(unit.encode()))
            yield "/decode", f"`{unit[:9]}` in {charset}", {"text": text, **options}
            yield (
                "/encode",
                f"`{unit[:9]}` in {charset}",
                {"text": text, "mode": "url", "charset": charset},
            )
    yield "/batch/decode", "stray percents", batch("%x" * 100, on_invalid="keep")
    one_input = {"inputs": [filled("", "%FFa", whole)], "on_invalid": "keep", "charset": "gbk"}
    yield "/batch/decode", "one full-size input", one_input
    layered = {"mode": "url", "max_layers": 16, "charset": "gbk"}
    yield "/batch/decode", "16 layers each", batch(deep + "%2Fa" * 40, **layered)
    yield "/batch/encode", "16 layers each", batch(deep + "%2Fa" * 40, mode="url")
    yield "/batch/encode", "already encoded", batch("%x%2541" * 29)
    for unit in ("a&", "[]", "a[]=&", "a[][a]&", "a[999999999999]&"):
        yield "/query/parse", f"`{unit}`", {"query": filled("", unit)}
    for backend in ("php", "rack", "qs"):
        lists = {f"k{n}": [[1]] for n in range(33_000)}
        yield "/query/build", f"many lists, {backend}", {"data": lists, "backend": backend}
    entries = [f"https://h{n}.example/{'a' * 2000}" for n in range(1000)]
    long_url = filled("https://example.com/", "%|")
    yield "/check/redirect", "full list", {"url": long_url, "allow": entries}
    yield "/check/redirect", "full exact list", {"url": long_url, "allow": entries, "exact": True}
    addresses = [f"10.0.{n // 256}.{n % 256}" for n in range(1000)]
    everything = {"url": long_url, "addresses": addresses, "allow_networks": addresses}
    yield "/check/outbound", "full lists", everything
    pairs = [{"name": f"n{n}", "value": "é" * 400} for n in range(1000)]
    yield "/build", "full lists", {"base": filled(f"{SITE}?", "a&"), "set_params": pairs}


def cost(route: str, body: bytes) -> tuple[float, float, float]:
    """Return CPU-seconds, peak megabytes, and a single request's worst wait as a share."""
    with Service() as service, ThreadPoolExecutor() as pool:
        [pid] = service.workers
        before, started, worst = cpu_seconds(pid), time.monotonic(), 0.0
        heavy = pool.submit(service.post, route, body)
        while not heavy.done():
            asked = time.monotonic()
            service.post("/encode", {"text": "a"})
            worst = max(worst, time.monotonic() - asked)
            time.sleep(0.02)
        if heavy.result().status not in (200, 422):
            raise RuntimeError(f"{route} answered {heavy.result().status}")
        return cpu_seconds(pid) - before, peak_megabytes(pid), worst / (time.monotonic() - started)


def run() -> bool:
    costs: dict[str, list[tuple[float, float, float, str]]] = {}
    for route, name, body in (*url_batches(), *others()):
        costs.setdefault(route, []).append((*cost(route, encoded(body)), name))
    rows, met = [], True
    for route, runs in costs.items():
        seconds, _, _, name = max(runs)
        megabytes = max(run[1] for run in runs)
        # A share of a batch that is over in a moment measures only noise.
        waits = [run[2] for run in runs if run[0] > 0.5 and route.startswith("/batch")]
        met &= seconds <= MOST_SECONDS and megabytes <= MOST_MEGABYTES
        met &= max(waits, default=0) <= LONGEST_WAIT
        wait = f"{max(waits):.0%}" if waits else ""
        rows.append((route, len(runs), name, f"{seconds:.2f}", f"{megabytes:.0f}", wait))
    print_table(("Route", "Tried", "Slowest", "CPU s", "Peak MB", "Longest wait beside it"), rows)
    return met
