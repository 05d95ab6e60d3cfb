"""The workbench and the API docs, in Chromium."""

import json
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.running import ROOT

STATIC = ROOT / "service/urlwright/workbench"
# Chromium itself must reach nothing but loopback either.
OFFLINE = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        assert chromium, "install Chromium"
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def page(browser, service):
    """The workbench. Any console error, or a request to another host, fails the test."""
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_context(base_url=service.url, locale="en", permissions=permissions) as context:
        page = context.new_page()
        page.errors, requested = [], []
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        page.on("pageerror", lambda error: page.errors.append(error.message))
        page.on("request", lambda request: requested.append(request.url))
        page.goto("/")
        yield page
        assert page.errors == []
        assert [url for url in requested if not url.startswith((service.url, "data:"))] == []


def copied(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("#status")).to_have_text(re.compile("Copied|已複製"))
    return page.evaluate("navigator.clipboard.readText()")


def forgive_failed_requests(page):
    """Chromium reports each one itself."""
    page.errors[:] = [error for error in page.errors if "Failed to load resource" not in error]


def test_typing_encodes_in_each_mode(page):
    page.get_by_label("Text", exact=True).press_sequentially("a b/中")
    for mode, encoded in {"component": "a%20b%2F", "url": "a%20b/", "form": "a+b%2F"}.items():
        expect(page.locator(f"#encode-{mode} output")).to_have_text(f"{encoded}%E4%B8%AD")


def test_each_layer_is_shown_and_the_switch_reads_plus_as_a_space(page):
    page.fill("#text", "a+%252541")
    expect(page.locator("#decode-component .layers code")).to_have_text(["a+%2541", "a+%41", "a+A"])
    assert copied(page, "Copy: Component mode, layer 1") == "a+%2541"
    page.get_by_role("switch").press("Space")
    expect(page.locator("#decode-component output")).to_have_text("a A")


def test_decoding_comes_first_for_encoded_text_and_a_common_finding_shows_once(page):
    page.fill("#text", "red%20shoes")
    expect(page.locator("#conversions h3")).to_have_text(["Decoded", "Encoded"])
    expect(page.locator("#conversions .finding code")).to_have_text(["already-encoded"])
    assert copied(page, "Copy: Decoded, Component mode") == "red shoes"


def test_a_legacy_charset_is_read_and_a_modes_own_problem_stays_in_its_card(page):
    page.get_by_label("Charset").select_option("big5")
    page.fill("#text", "%A5x%A5_😀")
    expect(page.locator("#decode-component output")).to_have_text("台北😀")
    expect(page.locator("#encode-form .problem")).to_contain_text("big5 cannot hold")
    forgive_failed_requests(page)


def test_a_fix_that_the_field_would_alter_is_not_offered(page):
    page.fill("#text", "a%0D%0Ab")
    expect(page.locator("#conversions")).to_contain_text("already-encoded")
    expect(page.get_by_role("button", name="Apply fix")).to_have_count(0)


def test_what_is_invisible_or_missing_is_shown(page):
    page.fill("#url", "https://example.com/a\u202e\u00a0")
    expect(page.locator("#anatomy")).to_have_text("https://example.com/a‹U+202E›‹U+00A0›")
    page.fill("#url", "https://")
    page.press("#url", "Enter")
    expect(page.locator("#anatomy mark.missing")).to_be_visible()
    expect(page.locator("#url")).to_have_value("https://")


def test_a_span_is_marked_correctly_after_an_emoji(page):
    page.fill("#url", "https://example.com/😀😀/a%2Fb?x=1")
    expect(page.locator("#anatomy mark")).to_have_text(["%2F"])
    expect(page.locator("#anatomy .query")).to_have_text("x=1")


def test_a_fix_is_applied_by_keyboard_and_can_be_undone(page):
    broken = "https://example.com/?q=C#&page=2"
    page.fill("#url", broken)
    expect(page.locator("#findings samp")).to_have_text(["#", "…ple.com/?q=C%23&page=2"])
    page.get_by_role("button", name="Apply fix: Truncated query").press("Enter")
    expect(page.locator("#url")).to_have_value("https://example.com/?q=C%23&page=2")
    expect(page.locator("#findings")).to_contain_text("Nothing to report")
    page.keyboard.press("ControlOrMeta+z")
    expect(page.locator("#url")).to_have_value(broken)


def test_an_old_fix_never_replaces_newer_typing(page):
    page.fill("#url", "https://example.com/?q=C#&page=2")
    fix = page.get_by_role("button", name="Apply fix")
    expect(fix).to_be_visible()
    held = []
    page.route("**/analyze", lambda route: held.append(route))
    page.fill("#url", "https://example.com/?q=F#&page=3")
    expect(page.locator("#report")).to_have_attribute("aria-busy", "true")
    fix.click()
    expect(page.locator("#url")).to_have_value("https://example.com/?q=F#&page=3")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(page.locator("#anatomy")).to_contain_text("q=F")
    expect(fix).to_be_focused()


def test_the_other_forms_and_the_five_readings(page):
    page.get_by_role("button", name="A wrapped link").click()
    expect(page.locator("#destination code")).to_have_text("https://example.com/docs?id=7")
    page.fill("#url", "HTTPS://example.com/?t=a&t[]=b&gclid=1")
    expect(page.locator("#canonical code")).to_have_text("https://example.com/?t=a&t[]=b")
    expect(page.locator("#params dt")).to_have_text(["t", "t[]", "gclid"])
    flat, php, qs = '{"t":["a"],"t[]":["b"],', '{"t":["b"],', '{"t":["a","b"],'
    expect(page.locator("#readings dd")).to_contain_text([flat, flat, php, "Refuses", qs])
    assert copied(page, "Copy: Canonical URL") == "https://example.com/?t=a&t[]=b"


@pytest.mark.parametrize("url", ["/a?q=1", "https://example.com/?q=" + "中" * 8000], ids=len)
def test_the_query_is_read_as_typed(page, url):
    page.fill("#url", url)
    expect(page.locator("#params dt")).to_have_text(["q"])
    expect(page.locator("#url-problem")).to_be_empty()


def test_switching_language_rewords_the_page_and_the_findings(page):
    page.fill("#url", "https://example.com/a%2520b")
    page.get_by_role("button", name="繁體中文").click()
    expect(page.locator("#findings")).to_contain_text("這裡是雙重編碼")
    expect(page.locator("#inspect-title")).to_have_text("檢查網址")
    expect(page.locator("html")).to_have_attribute("lang", "zh-TW")


def test_the_page_opens_in_the_browsers_language(browser, service):
    with browser.new_context(locale="zh-HK") as context:
        page = context.new_page()
        page.goto(service.url)
        expect(page.locator("#inspect-title")).to_have_text("檢查網址")


def test_markup_stays_text_and_nothing_typed_is_kept(page, service):
    markup = "<img src=x onerror=alert(1)>"
    page.fill("#url", f"https://example.com/?{markup}=&{markup}=#{markup}")
    page.fill("#text", markup)
    expect(page.locator("#anatomy")).to_contain_text(markup)
    expect(page.locator("#decode-component output")).to_have_text(markup)
    expect(page.locator("main img")).to_have_count(0)
    assert page.url == f"{service.url}/"
    assert (
        page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length") == 0
    )
    assert "default-src 'none'" in service.get("/").getheader("Content-Security-Policy")


def test_copy_as_curl_gives_a_command_that_runs(page):
    page.get_by_role("button", name="繁體中文").click()
    page.fill("#text", "it's $(x)%41")
    command = copied(page, "複製為 curl 指令: 編碼結果, 表單模式")
    answer = json.loads(
        subprocess.run(["sh", "-c", command], capture_output=True, check=True).stdout
    )
    assert answer["encoded"] == "it%27s+%24%28x%29%2541"
    assert "雙重編碼" in answer["findings"][0]["message"]


@pytest.mark.parametrize(
    ("field", "route", "length", "detail"),
    [("url", "analyze", 65_537, "at most 65536"), ("text", "encode", 2_097_153, "over the limit")],
)
def test_a_problem_and_an_absent_service_show_beside_the_field(page, field, route, length, detail):
    page.locator(f"#{field}").evaluate(
        """(field, length) => {
          field.style.display = "none"; // Laying out megabytes of text takes seconds.
          field.value = "a".repeat(length);
          field.dispatchEvent(new Event("input"));
        }""",
        length,
    )
    expect(page.locator(f"#{field}-problem")).to_contain_text(detail, timeout=15_000)
    page.reload()
    page.route(f"**/{route}", lambda route: route.abort())
    page.fill(f"#{field}", "a")
    expect(page.locator(f"#{field}-problem")).to_contain_text("not answering")
    forgive_failed_requests(page)


def test_a_service_that_never_answers_counts_as_away(page):
    page.clock.install()
    page.route("**/analyze", lambda _: None)
    with page.expect_request("**/analyze"):
        page.fill("#url", "a")
    page.clock.fast_forward(10_000)
    expect(page.locator("#url-problem")).to_contain_text("not answering")
    page.unroute_all(behavior="ignoreErrors")


def test_a_slow_answer_never_replaces_a_newer_one(page):
    page.evaluate(
        """() => {
          const real = fetch;
          window.fetch = async (route, options) => {
            if (!options.body?.includes("slow")) return real(route, options);
            const response = await real(route, { ...options, signal: undefined });
            await new Promise((release) => (window.release = release));
            return response;
          };
        }"""
    )
    page.fill("#url", "https://slow.example/")
    page.wait_for_function("() => 'release' in window")
    page.fill("#url", "https://fast.example/")
    expect(page.locator("#anatomy")).to_have_text("https://fast.example/")
    page.evaluate("() => { release(); return new Promise((done) => setTimeout(done, 300)); }")
    expect(page.locator("#anatomy")).to_have_text("https://fast.example/")


def test_nothing_overflows_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.fill("#url", "https://example.com/" + "A_" * 80 + "?" + "b" * 200)
    page.fill("#text", "%2541" * 60)
    expect(page.locator("#readings, #decode-url")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_api_docs_render(page):
    page.get_by_role("link", name="API docs").click()
    page.locator(".opblock-summary-path", has_text="/check/outbound").click()
    expect(page.locator(".opblock-body")).to_contain_text("93.184.215.14")


def test_both_languages_have_every_string_and_the_page_is_small():
    english, chinese = (STATIC / "strings.js").read_text("utf-8").split('"zh-TW": {')
    keys = re.compile(r"(?m)^    (\w+):")
    assert keys.findall(english) == keys.findall(chinese) != []
    assert sum(path.stat().st_size for path in STATIC.iterdir()) < 100_000
