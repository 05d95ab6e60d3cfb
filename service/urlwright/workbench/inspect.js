// A URL's findings, and everything read from it.
import { copyButton, curlButton } from "./copying.js";
import { announce, block, button, byId, code, element, quiet } from "./elements.js";
import { firstOf } from "./excess.js";
import { fill, optionsOf } from "./fields.js";
import { findingList, grouped } from "./findings.js";
import { language, say } from "./language.js";
import { answerOf, live } from "./live.js";
import { covered, marked } from "./marks.js";
import { jsonInOrder, ruleTitle } from "./service.js";

const examples = {
  cutQuery: { url: "https://example.com/Search?tag=red%2520shoes&utm_source=mail&q=C#&page=2" },
  lookalike: { url: "https://www.bank.example@exаmple.com/login?next=//other.example" },
  wrapped: {
    url: "https://www.google.com/url?q=https%3A%2F%2Fexample.com%2Fdocs%3Fid%3D7%26gclid%3D1&sa=D",
  },
  databaseUrl: { url: "postgres://app:1234#x@db.example.com/main" },
  lists: { url: "https://example.com/items?tags=a&tags[]=b&user.name=Ann&flag" },
};
const BACKENDS = { whatwg: "URLSearchParams", go: "Go", php: "PHP", rack: "Rack", qs: "qs" };
const MOST_PARAMS = 50;

const [form, field] = [byId("inspect-form"), byId("url")];

async function load(ask) {
  const url = field.value;
  if (!url) return null;
  const reference = { url, ...optionsOf(form, "base", "default_scheme") };
  const [analysis, fixing] = await Promise.all([
    ask("analyze", { ...reference, ...optionsOf(form, "protected_domains", "similar_domains") }),
    ask("fix", reference),
  ]);
  const { spans, destination, findings } = answerOf(analysis);
  // Until such a password is mended, what passes for the host or the query is a piece of it.
  const brokenPassword = findings.find((it) => it.code === "unescaped-password")?.span;
  const parts = brokenPassword ? { scheme: spans.scheme, userinfo: brokenPassword } : spans;
  // The query as typed is there even when the URL does not parse. Browsers drop its line breaks.
  const query = parts.query && covered([...url], parts.query).replace(/[\t\n\r]/g, "");
  const [queries, cleaning] = await Promise.all([
    query && ask("query/parse", { query: `?${query}` }),
    destination && ask("canonicalize", { url: destination }),
  ]);
  const forms = formsOf(analysis, cleaning?.answer?.url);
  const trusted = brokenPassword ? { redacted: forms.redacted } : forms;
  return { analysis, parts, forms: trusted, mended: fixing.answer, queries };
}

function formsOf({ request, answer }, cleanDestination) {
  const { canonical, destination, redacted } = answer;
  return {
    resolved: (request.base || request.default_scheme) && answer.parts?.href,
    destination,
    cleanDestination: cleanDestination !== destination && cleanDestination,
    canonical,
    displayHost: answer.display_host,
    redacted,
  };
}

function show({ analysis, parts, forms, mended, queries }) {
  const characters = [...analysis.request.url];
  const groups = grouped(analysis.answer.findings, characters);
  const anatomy = element("p", { id: "anatomy" }, marked(characters, groups, parts));
  const list = findingList(groups, { characters, field });
  if (list) lightUpMarks(list, anatomy);
  announce(list ? `${say("findings")}: ${groups.length}` : say("noFindings"));
  return [
    anatomy,
    legend(parts),
    mended?.applied.length && mendedUrl(mended, groups),
    block("findings", list || quiet(say("noFindings")), curlButton(analysis, say("findings"))),
    block("forms", formList(forms)),
    queries?.answer?.params.length && block("params", firstOf(queries.answer.params, MOST_PARAMS, params)),
    queries?.answer && block("readings", readings(queries), curlButton(queries, say("readings"))),
  ];
}

function legend(parts) {
  const present = Object.keys(parts).filter((name) => parts[name]?.end > parts[name]?.start);
  const keys = present.map((name) => element("span", { className: name }, say(name)));
  return element("p", { className: "legend" }, keys);
}

function lightUpMarks(list, anatomy) {
  [...list.children].forEach((item, index) => {
    const marks = anatomy.querySelectorAll(`mark[data-findings~="${index}"]`);
    const light = (on) => () => marks.forEach((mark) => mark.classList.toggle("current", on));
    for (const event of ["pointerenter", "focusin"]) item.addEventListener(event, light(true));
    for (const event of ["pointerleave", "focusout"]) item.addEventListener(event, light(false));
  });
}

function mendedUrl({ url, findings }, groups) {
  const fixAll = Object.assign(button(say("fixAll"), () => fill(field, url)), { className: "primary" });
  const leavesAdvice = groups.some((it) => it.severity === "info" && it.fix !== null);
  const titles = new Intl.ListFormat(language).format(new Set(findings.map((it) => ruleTitle(it.code))));
  const content = [
    element("output", {}, code(url)),
    titles && element("p", { className: "problem" }, say("stillFound", { titles })),
    leavesAdvice && quiet(say("adviceStays")),
  ];
  return block("mended", content, copyButton(url, say("mended")), fixAll);
}

function formList(forms) {
  const rows = Object.entries(forms).map(([key, text]) => text && [
    element("dt", {}, say(key)),
    element("dd", { id: key }, code(text), copyButton(text, say(key))),
  ]);
  return element("dl", {}, rows);
}

function params(pairs) {
  const rows = pairs.map(({ name, value }) => [
    element("dt", {}, code(name)),
    element("dd", {}, value ? code(value) : element("i", {}, say(value === null ? "noValue" : "empty"))),
  ]);
  return element("dl", {}, rows);
}

function readings({ answer, raw }) {
  const rows = Object.entries(answer.readings).map(([backend, { error }]) => [
    element("dt", {}, BACKENDS[backend] ?? backend),
    error
      ? element("dd", { className: "problem" }, `${say("refuses")} ${error}`)
      : element("dd", {}, code(jsonInOrder(raw, "readings", backend, "value"))),
  ]);
  return element("dl", {}, rows);
}

export default live(form, { examples, load, show });
