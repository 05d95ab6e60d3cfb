// The URL, coloured by part, with its findings and everything read from it.
import {
  byId, code, copyButton, curlButton, element, findingItem, showExamples, showProblem, visible,
} from "./elements.js";
import { call, latestOnly } from "./service.js";
import { say } from "./strings.js";

const EXAMPLES = {
  cutQuery: "https://example.com/Search?tag=red%2520shoes&utm_source=mail&q=C#&page=2",
  lookalike: "https://www.bank.example@exаmple.com/login?next=//other.example",
  wrapped: "https://www.google.com/url?q=https%3A%2F%2Fexample.com%2Fdocs%3Fid%3D7&sa=D",
  password: "postgres://app:1234#x@db.example.com/main",
  lists: "https://example.com/items?tags=a&tags[]=b&user.name=Ann&flag",
};
const BACKENDS = { whatwg: "URLSearchParams", go: "Go", php: "PHP", rack: "Rack", qs: "qs" };
const MOST_PARAMS = 200;

const field = byId("url");
const report = byId("report");

async function load(signal) {
  if (!field.value) return {};
  const analysis = await call("analyze", { url: field.value }, signal);
  const query = analysis.answer?.parts?.query;
  return { analysis, queries: query && (await call("query/parse", { query: `?${query}` }, signal)) };
}

function show({ analysis, queries }) {
  showProblem(field, (analysis?.problem ?? queries?.problem)?.detail);
  if (!analysis?.answer) return report.replaceChildren();
  const { spans, findings, parts } = analysis.answer;
  // Spans count code points, and a JavaScript string counts UTF-16 units.
  const characters = [...analysis.request.url];
  const blocks = [
    anatomy(characters, spans, findings),
    legend(spans),
    block("findings", findingList(findings, characters), curlButton(analysis)),
    block("forms", forms(analysis.answer)),
    parts?.params.length && block("params", params(parts.params)),
    queries?.answer && block("readings", readings(queries.answer.readings), curlButton(queries)),
  ];
  report.replaceChildren(...blocks.filter(Boolean));
}

function block(title, content, action) {
  const heading = element("div", { className: "heading" }, element("h3", {}, say(title)), action);
  return element("div", { id: title }, heading, content);
}

function anatomy(characters, spans, findings) {
  const all = [...Object.values(spans), ...findings.map((finding) => finding.span)];
  const edges = all.flatMap((span) => (span ? [span.start, span.end] : []));
  const cuts = [...new Set([0, ...edges, characters.length])].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    const covers = (span) => span && span.start <= start && end <= span.end;
    const part = Object.keys(spans).find((name) => covers(spans[name])) ?? "delimiter";
    const here = findings.filter((finding) => covers(finding.span));
    const text = visible(characters.slice(start, end).join(""));
    if (!here.length) return element("span", { className: part }, text);
    const title = here.map((finding) => finding.message).join("\n");
    const mark = element("mark", { className: `${part} ${here[0].severity}`, title }, text);
    mark.dataset.findings = here.map((finding) => findings.indexOf(finding)).join(" ");
    return mark;
  });
  return element("p", { id: "anatomy" }, pieces);
}

function legend(spans) {
  const present = Object.keys(spans).filter((name) => spans[name]);
  const keys = present.map((name) => element("span", { className: name }, say(name)));
  return element("p", { className: "legend" }, keys);
}

function findingList(findings, characters) {
  if (!findings.length) return element("p", { className: "quiet" }, say("noFindings"));
  const items = findings.map((finding, index) => {
    const covered = finding.span && characters.slice(finding.span.start, finding.span.end).join("");
    const item = findingItem(finding, field, covered && element("samp", {}, visible(covered)));
    const highlight = (on) => () =>
      report
        .querySelectorAll(`mark[data-findings~="${index}"]`)
        .forEach((mark) => mark.classList.toggle("current", on));
    for (const event of ["pointerenter", "focusin"]) item.addEventListener(event, highlight(true));
    for (const event of ["pointerleave", "focusout"]) item.addEventListener(event, highlight(false));
    return item;
  });
  return element("ul", { className: "findings" }, items);
}

function forms({ canonical, destination, display_host: displayHost, redacted }) {
  const rows = Object.entries({ canonical, destination, displayHost, redacted })
    .filter(([, text]) => text)
    .flatMap(([key, text]) => [
      element("dt", {}, say(key)),
      element("dd", { id: key }, code(text), copyButton(text)),
    ]);
  return element("dl", {}, rows);
}

function params(pairs) {
  const rows = pairs.slice(0, MOST_PARAMS).flatMap(({ name, value }) => [
    element("dt", {}, code(name)),
    element("dd", {}, value === null ? element("i", {}, say("noValue")) : code(value)),
  ]);
  const more = pairs.length > MOST_PARAMS && element("p", { className: "quiet" }, say("more"));
  return element("div", {}, element("dl", {}, rows), more);
}

function readings(byBackend) {
  const rows = Object.entries(byBackend).flatMap(([backend, { value, error }]) => [
    element("dt", {}, BACKENDS[backend] ?? backend),
    error
      ? element("dd", { className: "problem" }, `${say("refuses")} ${error}`)
      : element("dd", {}, code(JSON.stringify(value))),
  ]);
  return element("dl", {}, rows);
}

const update = latestOnly(load, show, () => {
  showProblem(field, say("away"));
  report.replaceChildren();
});
field.addEventListener("input", update);

export function refreshInspector() {
  showExamples(byId("url-examples"), field, EXAMPLES);
  update();
}
