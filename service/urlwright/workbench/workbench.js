// The views, each at its own address. What is typed stays in its field, and nowhere else.
import codec from "./codec.js";
import compare from "./compare.js";
import { byId } from "./elements.js";
import inspect from "./inspect.js";
import { keepWorded, say } from "./language.js";
import redirects from "./redirects.js";
import slugs from "./slugs.js";
import text from "./text.js";

const tabs = [...byId("views").children];

function showView() {
  const current = tabs.find((tab) => tab.hash === location.hash) ?? tabs[0];
  for (const tab of tabs) {
    tab.ariaCurrent = tab === current ? "page" : null;
    byId(`${tab.hash.slice(1)}-view`).hidden = tab !== current;
  }
  document.title = `${say(current.dataset.text)} · urlwright`;
}

/** Readies the view for a paste, unless that would call up a screen's keys or upset a keyboard's place. */
function focusField() {
  if (!matchMedia("(pointer: fine)").matches || document.querySelector("#views :focus-visible")) return;
  document.querySelector("section:not([hidden]) textarea").focus({ preventScroll: true });
}

addEventListener("hashchange", showView);
addEventListener("hashchange", focusField);
keepWorded(() => {
  showView();
  for (const refresh of [codec, inspect, text, compare, slugs, redirects]) refresh();
});
focusField();
// A file dropped beside a field would otherwise replace the page, and all that was typed in it.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}
