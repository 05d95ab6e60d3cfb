// A finding, with the text that it covers and a preview of its fix.
import { button, code, element, fill, visible } from "./elements.js";
import { ruleTitle } from "./service.js";
import { say } from "./strings.js";

const CONTEXT = 12;
const LONGEST_EXCERPT = 200;

/** Spans count code points, and a JavaScript string counts UTF-16 units. */
export const covered = (characters, span) => characters.slice(span.start, span.end).join("");

export function findingItem(finding, field, text) {
  const characters = [...text];
  const title = ruleTitle(finding.code) ?? finding.code;
  // A text field would turn a carriage return into a line feed.
  const fixable = finding.fix !== null && !finding.fix.includes("\r");
  // The fix is for the text that was sent, and must not replace what was typed since.
  const apply = () => field.value === text && fill(field, finding.fix);
  return element(
    "li",
    { className: `finding ${finding.severity}` },
    element("span", { className: "severity" }, say(finding.severity)),
    element(
      "div",
      {},
      element("strong", {}, title),
      code(finding.code),
      element("p", {}, finding.message),
      finding.span && excerpt(say("at"), covered(characters, finding.span)),
      fixable && excerpt(say("becomes"), changedPart(characters, [...finding.fix])),
    ),
    fixable && button(say("applyFix"), apply, title),
  );
}

function excerpt(label, text) {
  const shown = element("samp", {}, visible([...text].slice(0, LONGEST_EXCERPT).join("")));
  return text && element("p", { className: "excerpt" }, element("span", {}, label), shown);
}

function changedPart(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head += 1;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  const [start, end] = [Math.max(head - CONTEXT, 0), after.length - tail + CONTEXT];
  return `${start ? "…" : ""}${after.slice(start, end).join("")}${end < after.length ? "…" : ""}`;
}
