// The reader's language, which is all that the pages ever store.
import english from "./words-en.js";
import chinese from "./words-zh-TW.js";

const WORDS = { en: english, "zh-TW": chinese };
const KEY = "urlwright.language";

/** A browser may forbid storage, and then the choice lasts only as long as the page. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const wishes = [withStorage((storage) => storage.getItem(KEY)), ...navigator.languages];
export let language = /^zh/i.test(wishes.find((tag) => /^(en|zh)\b/i.test(tag))) ? "zh-TW" : "en";

const otherLanguage = () => (language === "en" ? "zh-TW" : "en");

export const say = (key, values) =>
  WORDS[language][key].replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language));

/** Words the page, now and whenever its reader switches language, and then calls `reworded`. */
export function keepWorded(reworded = () => {}) {
  const switcher = document.getElementById("language");
  const word = () => {
    document.documentElement.lang = language;
    for (const node of document.querySelectorAll("[data-text]")) {
      node.textContent = say(node.dataset.text);
    }
    Object.assign(switcher, { textContent: say("otherLanguage"), lang: otherLanguage() });
    reworded();
  };
  switcher.addEventListener("click", () => {
    language = otherLanguage();
    withStorage((storage) => storage.setItem(KEY, language));
    word();
  });
  word();
}
