// A log or a message: redacted, with its links marked and audited.
import { copyButton, curlButton } from "./copying.js";
import { announce, block, button, byId, code, element, quiet, visible } from "./elements.js";
import { firstOf, startOf } from "./excess.js";
import { optionsOf, setValue } from "./fields.js";
import { findingList, grouped, severityRank } from "./findings.js";
import { say } from "./language.js";
import { answerOf, live } from "./live.js";
import { piecesOf } from "./marks.js";

const examples = {
  log: {
    prose: [
      '203.0.113.7 "GET /orders?page=2&access_token=abc123 HTTP/1.1" 200',
      "ERROR cannot reach postgres://app:hunter2@db.example.com/main",
      '{"next": "https:\\/\\/example.com\\/in?password=hunter2\\u0026lang=en"}',
    ].join("\n"),
    format: "text",
  },
  message: {
    prose: "請到https://examp1e.com/login，依說明（https://example.com/help?q=a%2520b）更新資料。",
    format: "text",
    protected_domains: "example.com",
  },
  markdown: {
    prose: "Sign in at [example.com](https://other.example/in), or read <https://example.com/docs>.",
    format: "markdown",
  },
};
const OF_EXTRACT = ["format", "base", "bare_domains", "refang", "protected_domains", "similar_domains"];
const LONGEST_TEXT = 100_000;
const MOST_LINKS = 50;
const BATCH_SIZE = 5000;

const [form, field] = [byId("text-form"), byId("prose")];

async function load(ask) {
  const text = field.value;
  if (!text) return null;
  const secrets = optionsOf(form, "secret_params", "secret_paths");
  const [redaction, extraction] = await Promise.all([
    ask("redact", { text, ...secrets }),
    ask("extract", { text, ...optionsOf(form, ...OF_EXTRACT) }),
  ]);
  answerOf(redaction);
  // Too many links to audit is no reason to withhold the redacted text.
  const links = extraction.answer?.links ?? [];
  const listed = distinct(links).sort((a, b) => severityRank(a.findings) - severityRank(b.findings));
  const texts = listed.flatMap((it) => [it.url, it.label, it.destination]).filter(Boolean);
  const hidden = await redactEach(ask, [...new Set(texts)], secrets);
  return { redaction, extraction, links, listed, hidden };
}

/** A log holds the same link many times. This gives each once, with its `count`. */
function distinct(links) {
  const seen = new Map();
  for (const link of links) {
    const key = JSON.stringify([link.url, link.label, link.findings.map((it) => it.code)]);
    seen.set(key, { ...link, count: (seen.get(key)?.count ?? 0) + 1 });
  }
  return [...seen.values()];
}

async function redactEach(ask, texts, secrets) {
  const hidden = new Map();
  for (let start = 0; start < texts.length; start += BATCH_SIZE) {
    const inputs = texts.slice(start, start + BATCH_SIZE);
    const { answer } = await ask("batch/redact", { inputs, ...secrets });
    inputs.forEach((it, index) => hidden.set(it, answer?.results[index]?.redacted ?? "…"));
  }
  return hidden;
}

function show({ redaction, extraction, links, listed, hidden }) {
  const { redacted, secrets } = redaction.answer;
  const counts = { secrets: secrets.length, links: links.length };
  const tally = say(extraction.problem ? "secretsTally" : "tally", counts);
  const marks = (start) => markedText([...start], secrets, links);
  const list = (shown) => element("ol", { className: "links" }, shown.map((it) => linkItem(it, hidden)));
  const audit = extraction.problem
    ? element("p", { className: "problem" }, extraction.problem.detail)
    : links.length && firstOf(listed, MOST_LINKS, list);
  announce(tally);
  return [
    block(
      "redactedText",
      [startOf(redaction.request.text, marks, LONGEST_TEXT), quiet(tally)],
      copyButton(redacted, say("redactedText")),
      curlButton(redaction, say("redactedText")),
    ),
    audit && block("links", audit, curlButton(extraction, say("links"))),
  ];
}

function markedText(characters, secrets, links) {
  const inView = [...secrets, ...links].filter(({ span }) => span.start < characters.length);
  const pieces = piecesOf(characters, inView).map(({ start, text, over }) => {
    const [secret, link] = [over.find((it) => it.kind), over.find((it) => it.findings)];
    if (secret && secret.span.start < start) return null;
    const shown = secret ? element("b", { className: "secret" }, "REDACTED") : visible(text, "\n\t");
    if (!link) return shown;
    const title = link.findings.map((finding) => finding.message).join("\n");
    return element("mark", { className: link.findings[0]?.severity ?? "fine", title }, shown);
  });
  return element("pre", { tabIndex: 0 }, pieces);
}

function linkItem({ url, label, destination, findings, count }, hidden) {
  // An excerpt or a fix would show the secret again.
  const source = hidden.get(url) === url ? { characters: [...url] } : {};
  const detail = (key, text) => text && quiet([`${say(key)} `, code(hidden.get(text))]);
  const times = count > 1 && element("i", {}, say("places", { count }));
  const inspect = button(say("inspectLink"), () => openInInspect(url), hidden.get(url));
  return element(
    "li",
    {},
    element("div", { className: "heading" }, code(hidden.get(url)), times, inspect),
    detail("linkLabel", label),
    detail("destination", destination),
    findingList(grouped(findings, source.characters), source),
  );
}

function openInInspect(url) {
  const [from, to] = [form.elements, byId("inspect-form").elements];
  to.protected_domains.value ||= from.protected_domains.value;
  to.similar_domains.checked ||= from.similar_domains.checked;
  setValue(to.url, url);
  addEventListener("hashchange", () => to.url.focus(), { once: true });
  location.hash = "inspect";
}

export default live(form, { examples, load, show });
