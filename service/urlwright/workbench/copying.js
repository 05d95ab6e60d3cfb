// Buttons that copy.
import { announce, button, element } from "./elements.js";
import { say } from "./language.js";
import { asCurl } from "./service.js";

const CONFIRMATION_MS = 1500;

export function copyButton(text, about, label = say("copy")) {
  const onclick = async () => {
    const outcome = say((await toClipboard(text, copy)) ? "copied" : "copyFailed");
    announce((copy.textContent = outcome));
    setTimeout(() => (copy.textContent = label), CONFIRMATION_MS);
  };
  const copy = Object.assign(button(label, onclick, about), { className: "copy" });
  return copy;
}

export const curlButton = (made, about) => copyButton(asCurl(made), about, say("copyCurl"));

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
