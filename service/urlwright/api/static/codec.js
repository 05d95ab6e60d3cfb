// One text, encoded and decoded in every mode side by side.
import {
  byId, code, copyButton, curlButton, element, findingItem, showExamples, showProblem,
} from "./elements.js";
import { call, latestOnly } from "./service.js";
import { say } from "./strings.js";

const EXAMPLES = {
  value: "Tom & Jerry + 台北",
  wholeUrl: "https://例子.台灣/annual report?q=茶",
  layered: "caf%2525C3%2525A9+au+lait",
};
const ENCODING_MODES = ["component", "url", "form"];
// Decoding in form mode is component mode with the switch on.
const DECODING_MODES = ["component", "url"];

const field = byId("text");
const plus = byId("plus");
const conversions = byId("conversions");

async function load(signal) {
  const text = field.value;
  if (!text) return [];
  const decoding = { max_layers: 16, on_invalid: "keep", plus_as_space: plus.checked };
  return Promise.all([
    ...ENCODING_MODES.map((mode) => call("encode", { text, mode }, signal)),
    ...DECODING_MODES.map((mode) => call("decode", { text, mode, ...decoding }, signal)),
  ]);
}

function show(calls) {
  // A problem that every mode shares is the text's own, and stands beside the field.
  const shared = calls.every((made) => made.problem);
  showProblem(field, shared ? calls[0]?.problem.detail : "");
  conversions.replaceChildren(
    ...(shared ? [] : [...group("encoded", "encode", calls), ...group("decoded", "decode", calls)]),
  );
}

function group(result, route, calls) {
  const cards = calls.filter((made) => made.route === route).map((made) => card(made, result));
  return [element("h3", {}, say(result)), element("div", { className: "cards" }, cards)];
}

function card(made, result) {
  const { route, request, answer, problem } = made;
  const title = element("h4", {}, say(`${request.mode}Mode`));
  const content = problem
    ? [element("p", { className: "problem" }, problem.detail)]
    : [
        element("output", {}, code(answer[result])),
        answer.layers?.length > 1 && layers(answer.layers),
        element("ul", { className: "findings" }, answer.findings.map((it) => findingItem(it, field))),
        element("p", { className: "actions" }, copyButton(answer[result]), curlButton(made)),
      ];
  return element("article", { id: `${route}-${request.mode}` }, title, content);
}

function layers(texts) {
  const items = texts.map((text) => element("li", {}, code(text)));
  return element("ol", { className: "layers", ariaLabel: say("layers") }, items);
}

const update = latestOnly(load, show, () => {
  showProblem(field, say("away"));
  conversions.replaceChildren();
});
field.addEventListener("input", update);
plus.addEventListener("change", update);

export function refreshCodec() {
  showExamples(byId("text-examples"), field, EXAMPLES);
  update();
}
