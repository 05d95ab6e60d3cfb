// Building the page. A string given as a child only ever becomes a text node.
import { asCurl } from "./service.js";
import { say } from "./strings.js";

const UNSEEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

/** Shows the characters that would be invisible, or would reorder their neighbours. */
export function visible(text) {
  const name = (character) => character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");
  return text.replace(UNSEEN, (character) => `‹U+${name(character)}›`);
}

export const code = (text) => element("code", {}, visible(text));

export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

export function copyButton(text, label = say("copy")) {
  const copy = button(label, async () => {
    const outcome = say((await toClipboard(text, copy)) ? "copied" : "copyFailed");
    copy.textContent = byId("status").textContent = outcome;
    setTimeout(() => (copy.textContent = label), 1500);
  });
  return copy;
}

export const curlButton = (made) => copyButton(asCurl(made), say("copyCurl"));

async function toClipboard(text, source) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text).then(() => true, () => false);
  // Browsers withhold the clipboard API from plain http, where an internal service often runs.
  const holder = element("textarea", { className: "unseen", value: text });
  source.after(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  source.focus();
  return copied;
}

/** Replaces a field's text as typing would, so that undo brings the old text back. */
export function fill(field, text) {
  field.focus();
  field.select();
  if (!document.execCommand("insertText", false, text)) {
    field.value = text;
    field.dispatchEvent(new Event("input"));
  }
}

export function showExamples(container, field, examples) {
  const buttons = Object.entries(examples).map(([key, text]) =>
    button(say(key), () => fill(field, text)),
  );
  container.replaceChildren(element("span", {}, say("examples")), ...buttons);
}

export function showProblem(field, detail = "") {
  byId(`${field.id}-problem`).textContent = detail;
  field.setAttribute("aria-invalid", Boolean(detail));
}

export function findingItem(finding, field, ...extras) {
  return element(
    "li",
    { className: `finding ${finding.severity}` },
    element("span", { className: "severity" }, say(finding.severity)),
    element("div", {}, code(finding.code), element("p", {}, finding.message), extras),
    finding.fix !== null && button(say("applyFix"), () => fill(field, finding.fix)),
  );
}
