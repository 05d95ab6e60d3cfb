// The URL itself, coloured by part, with each finding marked at its span.
import { element, visible } from "./elements.js";
import { covered } from "./findings.js";
import { say } from "./strings.js";

export function anatomy(characters, spans, findings) {
  const all = [...Object.values(spans), ...findings.map((finding) => finding.span)];
  const edges = all.flatMap((span) => (span ? [span.start, span.end] : []));
  const cuts = [...new Set([0, ...edges, characters.length])].sort((a, b) => a - b);
  const pieces = cuts.flatMap((start, index) => {
    const end = cuts[index + 1];
    const covers = (span) => span && span.start <= start && end <= span.end;
    const part = Object.keys(spans).find((name) => covers(spans[name])) ?? "delimiter";
    const missing = findings.filter(({ span }) => span?.start === start && span.end === start);
    const here = findings.filter((finding) => covers(finding.span));
    return [
      missing.length && piece("", "missing", missing, findings),
      end && piece(visible(covered(characters, { start, end })), part, here, findings),
    ];
  });
  return element("p", { id: "anatomy" }, pieces);
}

function piece(text, className, here, findings) {
  if (!here.length) return element("span", { className }, text);
  const title = here.map((finding) => finding.message).join("\n");
  const mark = element("mark", { className: `${className} ${here[0].severity}`, title }, text);
  mark.dataset.findings = here.map((finding) => findings.indexOf(finding)).join(" ");
  return mark;
}

export function legend(spans) {
  const present = Object.keys(spans).filter((name) => spans[name]?.end > spans[name]?.start);
  const keys = present.map((name) => element("span", { className: name }, say(name)));
  return element("p", { className: "legend" }, keys);
}
