// Building the page. A string given as a child only ever becomes a text node.
import { asCurl } from "./service.js";
import { say } from "./strings.js";

const UNSEEN = /(?! )[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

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

/** `about` tells a button from its neighbours with the same label, for a screen reader. */
export function button(label, onclick, about) {
  const ariaLabel = about ? `${label}: ${about}` : null;
  return element("button", { type: "button", onclick, ariaLabel }, label);
}

export function copyButton(text, about, label = say("copy")) {
  const onclick = async () => {
    const outcome = say((await toClipboard(text, copy)) ? "copied" : "copyFailed");
    announce((copy.textContent = outcome));
    setTimeout(() => (copy.textContent = label), 1500);
  };
  const copy = button(label, onclick, about);
  return copy;
}

export const curlButton = (made, about) => copyButton(asCurl(made), about, say("copyCurl"));

/** A new node each time, so that the same words are read out again. */
export const announce = (text) => byId("status").replaceChildren(element("span", {}, text));

/** Replaces a region's content, and keeps the keyboard on the button where it was. */
export function render(region, ...children) {
  const focused = region.contains(document.activeElement) && document.activeElement.ariaLabel;
  region.replaceChildren(...children.flat().filter(Boolean));
  if (!focused) return;
  const buttons = [...region.querySelectorAll("button")];
  (buttons.find((it) => it.ariaLabel === focused) ?? buttons[0])?.focus({ preventScroll: true });
}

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

export function showProblem(field, detail = "", isInvalid = Boolean(detail)) {
  byId(`${field.id}-problem`).textContent = detail;
  field.ariaInvalid = isInvalid;
}

export function showAway(field, region) {
  showProblem(field, say("away"), false);
  render(region);
}
