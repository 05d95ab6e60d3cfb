// A URL's findings, and everything read from it.
import { anatomy, legend } from "./anatomy.js";
import {
  announce, byId, code, copyButton, curlButton, element, render, showAway, showExamples, showProblem,
} from "./elements.js";
import { covered, findingItem } from "./findings.js";
import { call, latestOnly, loadRuleTitles } from "./service.js";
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
  const url = field.value;
  if (!url) return {};
  const [analysis] = await Promise.all([call("analyze", { url }, signal), loadRuleTitles(signal)]);
  // The query as typed is there even when the URL does not parse. Browsers drop its line breaks.
  const span = analysis.answer?.spans.query;
  const query = span && covered([...url], span).replace(/[\t\n\r]/g, "");
  return { analysis, queries: query && (await call("query/parse", { query: `?${query}` }, signal)) };
}

function show({ analysis, queries }) {
  showProblem(field, (analysis?.problem ?? queries?.problem)?.detail);
  if (!analysis?.answer) return render(report);
  const { spans, findings } = analysis.answer;
  const { url } = analysis.request;
  render(
    report,
    anatomy([...url], spans, findings),
    legend(spans),
    block("findings", findingList(findings, url), analysis),
    block("forms", forms(analysis.answer)),
    queries?.answer?.params.length && block("params", params(queries.answer.params)),
    queries?.answer && block("readings", readings(queries.answer.readings), queries),
  );
  announce(findings.length ? `${say("findings")}: ${findings.length}` : say("noFindings"));
}

function block(key, content, made) {
  const [title, curl] = [element("h3", {}, say(key)), made && curlButton(made, say(key))];
  return element("div", { id: key }, element("div", { className: "heading" }, title, curl), content);
}

function findingList(findings, url) {
  if (!findings.length) return element("p", { className: "quiet" }, say("noFindings"));
  const items = findings.map((finding, index) => {
    const item = findingItem(finding, field, url);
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
      element("dd", { id: key }, code(text), copyButton(text, say(key))),
    ]);
  return element("dl", {}, rows);
}

function params(pairs) {
  const rows = pairs.slice(0, MOST_PARAMS).flatMap(({ name, value }) => [
    element("dt", {}, code(name)),
    element("dd", {}, value ? code(value) : element("i", {}, say(value === null ? "noValue" : "empty"))),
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

const update = latestOnly(report, load, show, () => showAway(field, report));
field.addEventListener("input", update);
// The field wraps a long URL, but Enter is no part of one.
field.addEventListener("beforeinput", (event) => {
  if (event.inputType === "insertLineBreak") event.preventDefault();
});

export function refreshInspector() {
  showExamples(byId("url-examples"), field, EXAMPLES);
  update();
}
