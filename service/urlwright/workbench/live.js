// A form whose result follows what is typed, and is never acted on while it lags behind.
import { present } from "./elements.js";
import { setUp, showExamples } from "./fields.js";
import { say } from "./language.js";
import { call, loadRuleTitles } from "./service.js";

const TYPING_PAUSE_MS = 120;
const PATIENCE_MS = 10_000;
const RETRY_MS = 1500;

/** What `load` throws when there is nothing to show but this message. It may name a field. */
export class Problem extends Error {
  constructor(message, culprit) {
    super(message);
    this.culprit = culprit;
  }
}

class Away extends Error {}

/** Returns a call's answer, or ends the load with its problem. */
export function answerOf({ answer, problem }) {
  if (!problem) return answer;
  const culprit = problem.code === "invalid-base" ? "base" : problem.errors?.[0].pointer.split("/")[1];
  throw new Problem(problem.detail, culprit);
}

/**
 * `load(ask)` reads the form and asks the service. `show` turns what it resolves to, if anything,
 * into the result. Returns a function that does it all again, as after a change of language.
 */
export function live(form, { examples, load, show }) {
  const [problem, result] = [form.querySelector(".problem"), form.querySelector(".result")];
  const fields = form.querySelectorAll(":scope > textarea");
  let latest, timer, wantedCopy;

  function complain(message, culprit) {
    // The same words set again would be read out again, at every retry.
    if (problem.textContent !== message) problem.textContent = message;
    for (const it of form.querySelectorAll("[aria-invalid]")) it.ariaInvalid = null;
    culprit?.setAttribute("aria-invalid", "true");
    culprit?.closest("details")?.setAttribute("open", "");
  }

  /** Of two fields, only the message can tell which is at fault. */
  const fieldNamed = (name) => form.elements.namedItem(name) ?? (fields.length === 1 ? fields[0] : null);

  function update() {
    latest?.abort();
    clearTimeout(timer);
    [latest, wantedCopy, result.ariaBusy] = [null, null, true];
    timer = setTimeout(attempt, TYPING_PAUSE_MS);
  }

  async function attempt() {
    const mine = (latest = new AbortController());
    const patience = setTimeout(() => mine.abort(), PATIENCE_MS);
    const ask = (route, request) =>
      Promise.all([call(route, request, mine.signal), loadRuleTitles(mine.signal)]).then(
        ([made]) => made,
        () => Promise.reject(new Away(say("away"))),
      );
    const [loaded, failure] = await load(ask).then((it) => [it], (error) => [null, error]);
    clearTimeout(patience);
    if (mine !== latest) return;
    if (failure instanceof Away) timer = setTimeout(attempt, RETRY_MS);
    complain(failure?.message ?? "", failure instanceof Problem ? fieldNamed(failure.culprit) : null);
    result.ariaBusy = false;
    render(result, loaded && show(loaded));
    if (wantedCopy) buttonLabelled(result, wantedCopy)?.click();
    wantedCopy = null;
  }

  function holdBack(event) {
    const pressed = event.target.closest("button");
    // The second click of a double click may meet another button, in a result that came meanwhile.
    if (!pressed || (result.ariaBusy !== "true" && event.detail < 2)) return;
    event.stopPropagation();
    if (pressed.matches(".copy") && event.detail < 2) wantedCopy = pressed.ariaLabel;
  }

  setUp(form, complain);
  for (const field of fields) field.setAttribute("aria-describedby", problem.id);
  form.addEventListener("input", update);
  result.addEventListener("click", holdBack, { capture: true });
  return () => {
    showExamples(form, examples);
    update();
  };
}

const buttonLabelled = (region, label) =>
  [...region.querySelectorAll("button")].find((it) => it.ariaLabel === label);

/** Replaces a region's content, and keeps the keyboard on the button where it was. */
function render(region, children) {
  const focused = document.activeElement;
  const hadFocus = region.contains(focused);
  region.replaceChildren(...present([children]));
  if (!hadFocus) return;
  const same = focused.ariaLabel && buttonLabelled(region, focused.ariaLabel);
  (same || region.querySelector("button"))?.focus({ preventScroll: true });
}
