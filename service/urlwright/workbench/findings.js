// Findings, each with the text that it covers and a preview of its fix.
import { button, code, element, visible } from "./elements.js";
import { fill } from "./fields.js";
import { say } from "./language.js";
import { covered, marked } from "./marks.js";
import { ruleTitle } from "./service.js";

const CONTEXT = 12;
const LONGEST_EXCERPT = 200;
const MOST_PLACES = 2000;
const MOST_IN_AN_ANSWER = 20;
const STRAY_PERCENT = /^%(?![\da-f]{2}|u[\da-f]{4})/i;

/** Makes one finding of those that say the same, with the `spans` of them all. */
export function grouped(findings, characters = []) {
  const groups = new Map();
  for (const finding of findings) {
    const key = `${finding.code} ${finding.message}`;
    if (!groups.has(key)) groups.set(key, { ...finding, spans: [] });
    if (finding.span) groups.get(key).spans.push(finding.span);
  }
  if (findings.length >= MOST_IN_AN_ANSWER) groups.forEach((it) => addUnlistedStrays(it, characters));
  return [...groups.values()];
}

/** An answer lists only so many findings, but the stray percent signs after them are plain to see. */
function addUnlistedStrays({ code, spans }, characters) {
  const isStray = (at) => STRAY_PERCENT.test(characters.slice(at, at + 6).join(""));
  if (code !== "invalid-escape" || !spans.length || !isStray(spans[0].start)) return;
  let at = spans.at(-1).end - 1;
  while ((at = characters.indexOf("%", at + 1)) >= 0 && spans.length < MOST_PLACES) {
    if (isStray(at)) spans.push({ start: at, end: at + 1 });
  }
}

/** `source` has the `characters` that the spans count, and the `field` to apply a fix to, if any. */
export function findingList(groups, source = {}) {
  const items = groups.map((group) => findingItem(group, source));
  return items.length && element("ul", { className: "findings" }, items);
}

function findingItem(group, { characters, field, about, isMarkedElsewhere }) {
  const title = ruleTitle(group.code);
  // A text field would turn a carriage return into a line feed.
  const hasFix = characters && group.fix !== null && !group.fix.includes("\r");
  const isChange = hasFix && group.fix_kind === "change";
  const apply = () => fill(field, group.fix);
  const label = say(isChange ? "applyChange" : "applyFix");
  return element(
    "li",
    { className: `finding ${group.severity}${isChange ? " change" : ""}` },
    element("span", { className: "severity" }, say(group.severity)),
    element(
      "div",
      {},
      element("strong", {}, title),
      code(group.code),
      element("p", {}, group.message),
      characters && places(group, characters, isMarkedElsewhere),
      hasFix && excerpt(say("becomes"), clipped(changedPart(characters, [...group.fix]))),
      hasFix && element("p", { className: "kind" }, say(`${group.fix_kind}Fix`)),
    ),
    hasFix && field && button(label, apply, about ? `${title}, ${about}` : title),
  );
}

function places(group, characters, isMarkedElsewhere) {
  const [first, last] = [group.spans[0], group.spans.at(-1)];
  if (!first) return null;
  const count = first !== last && element("i", {}, say("places", { count: group.spans.length }));
  if (isMarkedElsewhere) return excerpt(say("at"), clipped(covered(characters, first)), count);
  const [start, end] = [Math.max(first.start - CONTEXT, 0), last.end + CONTEXT];
  const spans = group.spans.map((span) => ({ start: span.start - start, end: span.end - start }));
  const pieces = marked(characters.slice(start, end), [{ ...group, spans }]);
  return excerpt(say("at"), [start && "…", pieces, end < characters.length && "…"], count);
}

const clipped = (text) => visible([...text].slice(0, LONGEST_EXCERPT).join(""));

const excerpt = (label, shown, note) =>
  shown && element("p", { className: "excerpt" }, element("span", {}, label), element("samp", {}, shown), note);

function changedPart(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head += 1;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  const [start, end] = [Math.max(head - CONTEXT, 0), after.length - tail + CONTEXT];
  return `${start ? "…" : ""}${after.slice(start, end).join("")}${end < after.length ? "…" : ""}`;
}
