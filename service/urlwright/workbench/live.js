// A form whose result follows what is typed, and is never acted on while it lags behind.
import { present } from "./elements.js";
import { setUp, showExamples } from "./fields.js";
import { say } from "./language.js";
import { call, loadRuleTitles } from "./service.js";

const TYPING_PAUSE_MS = 120;
const PATIENCE_MS = 10_000;
const RETRY_MS = 1500;

/** What `load` throws when there is nothing to show but this message. */
export class Problem extends Error {}

class Away extends Error {}

/** Returns a call's answer, or ends the load with its problem. */
export function answerOf({ answer, problem }) {
  if (problem) throw new Problem(problem.detail);
  return answer;
}

/**
 * `load(ask)` reads the form and asks the service. `show` turns what it resolves to, if anything,
 * into the result. Returns a function that does it all again, as after a change of language.
 */
export function live(form, { examples, load, show }) {
  const [field, problem, result] = ["textarea", ".problem", ".result"].map((it) => form.querySelector(it));
  let latest, timer, wantedCopy;

  function complain(message, isInvalid = Boolean(message)) {
    // The same words set again would be read out again, at every retry.
    if (problem.textContent !== message) problem.textContent = message;
    field.ariaInvalid = isInvalid;
  }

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
    complain(failure?.message ?? "", failure instanceof Problem);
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
  field.setAttribute("aria-describedby", problem.id);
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
  const focused = region.contains(document.activeElement) && document.activeElement.ariaLabel;
  region.replaceChildren(...present([children]));
  if (focused) (buttonLabelled(region, focused) ?? region.querySelector("button"))?.focus({ preventScroll: true });
}
