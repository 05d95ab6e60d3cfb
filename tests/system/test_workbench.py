"""The workbench and the API docs, in Chromium."""

import json
import re
import shlex
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.running import ROOT

STATIC = ROOT / "service/urlwright/api/static"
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


def test_typing_encodes_in_each_mode(page):
    page.get_by_label("Text", exact=True).press_sequentially("a b/中")
    for mode, encoded in {"component": "a%20b%2F", "url": "a%20b/", "form": "a+b%2F"}.items():
        expect(page.locator(f"#encode-{mode} output")).to_have_text(f"{encoded}%E4%B8%AD")


def test_each_layer_is_shown_and_the_switch_reads_plus_as_a_space(page):
    page.fill("#text", "a+%252541")
    expect(page.locator("#decode-component .layers li")).to_have_text(["a+%2541", "a+%41", "a+A"])
    page.get_by_role("switch").press("Space")
    expect(page.locator("#decode-component output")).to_have_text("a A")


def test_a_span_is_marked_correctly_after_an_emoji(page):
    page.fill("#url", "https://example.com/😀😀/a%2Fb?x=1")
    expect(page.locator("#anatomy mark")).to_have_text(["%2F"])
    expect(page.locator("#anatomy .query")).to_have_text("x=1")


def test_a_fix_is_applied_by_keyboard_and_can_be_undone(page):
    broken = "https://example.com/?q=C#&page=2"
    page.fill("#url", broken)
    page.get_by_role("button", name="Apply fix").press("Enter")
    expect(page.locator("#url")).to_have_value("https://example.com/?q=C%23&page=2")
    expect(page.locator("#findings")).to_contain_text("Nothing to report")
    page.keyboard.press("ControlOrMeta+z")
    expect(page.locator("#url")).to_have_value(broken)


def test_the_other_forms_and_the_five_readings(page):
    page.get_by_role("button", name="A wrapped link").click()
    expect(page.locator("#destination code")).to_have_text("https://example.com/docs?id=7")
    page.fill("#url", "HTTPS://example.com/?t=a&t[]=b&gclid=1")
    expect(page.locator("#canonical code")).to_have_text("https://example.com/?t=a&t[]=b")
    expect(page.locator("#params dt")).to_have_text(["t", "t[]", "gclid"])
    expect(page.locator("#readings dd")).to_have_count(5)
    expect(page.locator("#readings .problem")).to_contain_text("Refuses")


def test_switching_language_rewords_the_page_and_the_findings(page):
    page.fill("#url", "https://example.com/a%2520b")
    page.get_by_role("button", name="繁體中文").click()
    expect(page.locator("#findings")).to_contain_text("這裡是雙重編碼")
    expect(page.locator("#inspect-title")).to_have_text("檢查網址")
    expect(page.locator("html")).to_have_attribute("lang", "zh-TW")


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


def test_copy_as_curl_quotes_for_the_shell(page, service):
    page.fill("#text", "it's $(x)")
    page.locator("#encode-form").get_by_role("button", name="Copy as curl").click()
    expect(page.locator("#status")).to_have_text("Copied")
    command = shlex.split(page.evaluate("navigator.clipboard.readText()"))
    assert command[:2] == ["curl", f"{service.url}/encode"]
    assert json.loads(command[-1]) == {"text": "it's $(x)", "mode": "form"}


def test_a_problem_and_an_absent_service_show_beside_the_field(page):
    page.fill("#url", "a" * 65_537)
    expect(page.locator("#url-problem")).to_contain_text("at most 65536 characters")
    page.route("**/analyze", lambda route: route.abort())
    page.fill("#url", "a")
    expect(page.locator("#url-problem")).to_contain_text("not answering")
    # Chromium reports each failed request itself.
    page.errors[:] = [error for error in page.errors if "Failed to load resource" not in error]


def test_a_slow_answer_never_replaces_a_newer_one(page):
    page.evaluate(
        """() => {
          const real = fetch;
          window.fetch = async (route, options) => {
            if (!options.body.includes("slow")) return real(route, options);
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
