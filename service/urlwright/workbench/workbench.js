import { refreshCodec } from "./codec.js";
import { byId } from "./elements.js";
import { refreshInspector } from "./inspect.js";
import { language, otherLanguage, say, switchLanguage } from "./strings.js";

function refresh() {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-text]")) {
    node.textContent = say(node.dataset.text);
  }
  Object.assign(byId("language"), { textContent: say("otherLanguage"), lang: otherLanguage() });
  refreshInspector();
  refreshCodec();
}

byId("to-codec").addEventListener("click", () => {
  byId("codec").scrollIntoView();
  byId("text").focus();
});
byId("language").addEventListener("click", () => {
  switchLanguage();
  refresh();
});
refresh();
