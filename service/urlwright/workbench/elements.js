// Building the page. A string given as a child only ever becomes a text node.
import { say } from "./language.js";

const UNSEEN = /(?! )[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;
const ESCAPES_BEYOND_ASCII = /(?:%[89a-f][\da-f])+/gi;

export const byId = (id) => document.getElementById(id);

export const present = (children) => children.flat(Infinity).filter(Boolean);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of present(children)) node.append(child);
  return node;
}

/** Shows the characters that would be invisible, or would reorder their neighbours. */
export function visible(text, but = "") {
  const name = (character) => character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");
  return text.replace(UNSEEN, (it) => (but.includes(it) ? it : `‹U+${name(it)}›`));
}

export const code = (text) => element("code", {}, visible(text));

/** A URL as an address bar shows it, with the letters beyond ASCII unescaped. */
export const address = (url) => code(url.replace(ESCAPES_BEYOND_ASCII, unescaped));

function unescaped(escapes) {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return escapes;
  }
}

export const quiet = (text) => element("p", { className: "quiet" }, text);

/** `about` tells a button from its neighbours with the same label, for a screen reader. */
export function button(label, onclick, about) {
  const ariaLabel = about ? `${label}: ${about}` : null;
  return element("button", { type: "button", onclick, ariaLabel }, label);
}

/** A part of a result, under the heading that `key` names. */
export function block(key, content, ...actions) {
  const heading = element("div", { className: "heading" }, element("h3", {}, say(key)), actions);
  return element("div", { id: key }, heading, content);
}

export function table(headings, rows) {
  const cells = (tag, texts) => element("tr", {}, texts.map((text) => element(tag, {}, text)));
  const body = element("tbody", {}, rows.map((row) => cells("td", row)));
  return element("table", {}, element("thead", {}, cells("th", headings)), body);
}

/** A new node each time, so that the same words are read out again. */
export const announce = (text) => byId("status").replaceChildren(element("span", {}, text));
