from urllib.parse import quote

import botocore.session
import pytest
from botocore.config import Config
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.calling import answer, codes, post
from tests.properties import strategies
from urlwright.core.rewrite.canonical import Policy

FLAGS = [name for name, default in vars(Policy()).items() if isinstance(default, bool)]
choice = st.sampled_from(["keep", "add", "remove"])
patterns = st.lists(st.sampled_from(["a", "q", "jsessionid", "utm_*", "X-*", "*", ""]), max_size=2)
policies = st.fixed_dictionaries(
    dict.fromkeys(FLAGS, st.booleans())
    | {"www": choice, "trailing_slash": choice, "drop_params": patterns, "keep_params": patterns}
)
wrapped = strategies.concatenated(
    st.sampled_from([f"https://google.com/{path}?q=" for path in ("url", "URL", "url//", "%75rl")]),
    strategies.urls.map(quote),
)
urls = strategies.urls | wrapped


@given(urls, policies)
def test_a_second_pass_changes_nothing(url, policy):
    response = post("/canonicalize", {"url": url, **policy})
    assume(response.status_code == 200)
    again = answer("/canonicalize", url=response.json["url"], **policy)
    assert (again["url"], again["changes"]) == (response.json["url"], [])


@given(strategies.well_formed_urls)
def test_the_defaults_keep_what_is_meant(url):
    response = post("/parse", {"url": url})
    assume(response.status_code == 200)
    before, after = response.json, answer("/parse", url=answer("/canonicalize", url=url)["url"])

    def content(parts):
        trackers = ("gclid", "utm_source", "mkt_tok")
        return [pair for pair in parts["params"] if not pair["name"].startswith(trackers)]

    assert (after["host"], after["segments"]) == (before["host"], before["segments"])
    assert content(after) == content(before)


@given(urls, policies)
def test_a_redirect_never_redirects_again(url, policy):
    target = post("/canonicalize", {"url": url, **policy}).json.get("redirect_to")
    assume(target)
    assert answer("/canonicalize", url=target, **policy)["redirect_to"] is None


@pytest.fixture(scope="module", params=[None, "s3v4"])
def signer(request):
    """Presigning is arithmetic on made-up keys; the client never connects."""
    return botocore.session.get_session().create_client(
        "s3",
        region_name="us-east-1",
        aws_access_key_id="AKIAMADEUP",
        aws_secret_access_key="made-up",
        config=Config(signature_version=request.param),
    )


@given(key=strategies.text.filter(bool), policy=policies)
def test_a_presigned_url_survives_every_policy(signer, key, policy):
    assume(not {".", ".."} & set(key.split("/")))
    url = signer.generate_presigned_url("get_object", {"Bucket": "bucket", "Key": key})
    result = answer("/canonicalize", url=url, **policy)
    assert (result["url"], result["changes"], codes(result)) == (url, [], ["signed-url"])
