// A log or a message: redacted, with its links marked and audited.
import { copyButton, curlButton } from "./copying.js";
import { announce, block, button, byId, code, element, firstOf, quiet, visible } from "./elements.js";
import { optionsOf, setValue } from "./fields.js";
import { findingList, grouped } from "./findings.js";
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
    prose: "請到https://examp1e.com/login更新資料，說明見 https://example.com/help?q=a%2520b。",
    format: "text",
    protected_domains: "example.com",
  },
  markdown: {
    prose: "Sign in at [example.com](https://other.example/in), or read <https://example.com/docs>.",
    format: "markdown",
  },
};
const OF_EXTRACT = ["format", "base", "bare_domains", "refang", "protected_domains", "similar_domains"];
const SEVERITIES = ["error", "warning", "info", undefined];
const LONGEST_SHOWN = 100_000;
const MOST_LINKS = 200;

const [form, field] = [byId("text-form"), byId("prose")];

const rank = (link) => SEVERITIES.indexOf(link.findings[0]?.severity);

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
  const links = [...(extraction.answer?.links ?? [])].sort((a, b) => rank(a) - rank(b));
  const texts = links.slice(0, MOST_LINKS).flatMap((it) => [it.url, it.label, it.destination]);
  const inputs = [...new Set(texts.filter(Boolean))];
  const { answer } = await ask("batch/redact", { inputs, ...secrets });
  const hidden = new Map(inputs.map((it, index) => [it, answer?.results[index]?.redacted ?? "…"]));
  return { redaction, extraction, links, hidden };
}

function show({ redaction, extraction, links, hidden }) {
  const { redacted, secrets } = redaction.answer;
  const tally = say("tally", { secrets: secrets.length, links: links.length });
  const characters = [...redaction.request.text];
  const list = (shown) => element("ol", { className: "links" }, shown.map((it) => linkItem(it, hidden)));
  const audit = extraction.problem
    ? element("p", { className: "problem" }, extraction.problem.detail)
    : links.length && firstOf(links, MOST_LINKS, list);
  announce(tally);
  return [
    block(
      "redactedText",
      [firstOf(characters, LONGEST_SHOWN, (shown) => markedText(shown, secrets, links)), quiet(tally)],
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

function linkItem({ url, label, destination, findings }, hidden) {
  // An excerpt or a fix would show the secret again.
  const source = hidden.get(url) === url ? { characters: [...url] } : {};
  const detail = (key, text) => text && quiet([`${say(key)} `, code(hidden.get(text))]);
  const inspect = button(say("inspectLink"), () => openInInspect(url), hidden.get(url));
  return element(
    "li",
    {},
    element("div", { className: "heading" }, code(hidden.get(url)), inspect),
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
