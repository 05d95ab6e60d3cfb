// A form's fields: their options, their examples, and the files that fill them.
import { button, byId, code, element } from "./elements.js";
import { say } from "./language.js";

const LARGEST_FILE = 2 * 1024 * 1024;
// Chromium types in a text line by line, and over a few thousand lines that takes minutes.
const MOST_LINES_TYPED = 50;

/** Labels each option with its words and its name in the API, and teaches the fields their ways. */
export function setUp(form, complain) {
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const label of form.querySelectorAll("[data-option]")) {
    const control = label.firstElementChild;
    control.name = label.dataset.option;
    const caption = element("span", {}, worded("span", control.name), " ", code(control.name));
    label[control.type === "checkbox" ? "append" : "prepend"](caption);
  }
  for (const field of form.querySelectorAll("[data-one-line]")) {
    // The field wraps a long URL, but Enter is no part of one.
    field.addEventListener("beforeinput", (event) => {
      if (event.inputType === "insertLineBreak") event.preventDefault();
    });
  }
  for (const field of form.querySelectorAll("[data-file]")) takeFiles(field, complain);
}

function worded(tag, key, properties = {}) {
  const node = element(tag, properties);
  node.dataset.text = key;
  return node;
}

function takeFiles(field, complain) {
  const read = async (file) => {
    if (file.size > LARGEST_FILE) return complain(say("fileTooLarge"), field);
    try {
      setValue(field, new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
    } catch {
      complain(say("notUtf8"), field);
    }
  };
  const chooser = element("input", { type: "file", hidden: true });
  chooser.addEventListener("input", (event) => {
    event.stopPropagation();
    if (chooser.files.length) read(chooser.files[0]).then(() => (chooser.value = ""));
  });
  field.addEventListener("drop", ({ dataTransfer: { files } }) => files.length && read(files[0]));
  const properties = { type: "button", className: "choose", onclick: () => chooser.click() };
  field.before(worded("button", "chooseFile", properties), chooser);
}

/** Returns those of the named options that are set, as the API takes them. */
export function optionsOf(form, ...names) {
  const options = names.map((name) => [name, valueOf(form.elements.namedItem(name))]);
  return Object.fromEntries(options.filter(([, value]) => value !== undefined));
}

function valueOf(control) {
  const text = control.value.trim();
  if (control.type === "checkbox") return control.checked || undefined;
  if (!text) return undefined;
  if (control.type === "number") return Number(text);
  return "list" in control.dataset ? text.split(/[\s,，、]+/).filter(Boolean) : text;
}

export const linesOf = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);

export function setValue(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Replaces a field's text, if it can as typing would, so that undo brings the old text back. */
export function fill(field, text) {
  field.focus();
  field.select();
  const isShort = text.split("\n").length <= MOST_LINES_TYPED;
  if (!(isShort && document.execCommand("insertText", false, text))) setValue(field, text);
}

/** Each example gives values by a field's id or an option's name. */
export function showExamples(form, examples) {
  const tryOut = (values) => {
    for (const [name, value] of Object.entries(values)) {
      const control = form.elements.namedItem(name);
      control.closest("details")?.setAttribute("open", "");
      (byId(name) === control ? fill : setValue)(control, value);
    }
  };
  const buttons = Object.entries(examples).map(([key, it]) => button(say(key), () => tryOut(it)));
  form.querySelector(".examples").replaceChildren(element("span", {}, say("examples")), ...buttons);
}
