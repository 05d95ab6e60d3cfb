"""The docs page behind a proxy that strips a prefix."""

from tests.system.test_deployment import nginx


def test_try_it_out_works_under_a_prefix(tmp_path, service, browser):
    with nginx(tmp_path, [service.port], "/urls") as port, browser.new_page() as page:
        page.goto(f"http://127.0.0.1:{port}/urls/docs")
        page.get_by_text("/encode", exact=True).click()
        page.get_by_role("button", name="Try it out").click()
        with page.expect_response(lambda response: response.request.method == "POST") as posted:
            page.get_by_role("button", name="Execute").click()
        assert (posted.value.url, posted.value.status) == (
            f"http://127.0.0.1:{port}/urls/encode",
            200,
        )
