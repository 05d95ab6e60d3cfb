// One text, encoded and decoded in every mode side by side.
import {
  byId, code, copyButton, curlButton, element, render, showAway, showExamples, showProblem,
} from "./elements.js";
import { findingItem } from "./findings.js";
import { call, latestOnly, loadRuleTitles } from "./service.js";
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
const charset = byId("charset");
const conversions = byId("conversions");

async function load(signal) {
  if (!field.value) return [];
  const encoding = { text: field.value, charset: charset.value };
  const decoding = { ...encoding, max_layers: 16, on_invalid: "keep", plus_as_space: plus.checked };
  await loadRuleTitles(signal);
  return Promise.all([
    ...ENCODING_MODES.map((mode) => call("encode", { ...encoding, mode }, signal)),
    ...DECODING_MODES.map((mode) => call("decode", { ...decoding, mode }, signal)),
  ]);
}

function show(calls) {
  // A problem that every mode shares is the text's own, and stands beside the field.
  const shared = calls.every((made) => made.problem);
  showProblem(field, shared ? calls[0]?.problem.detail : "");
  if (shared) return render(conversions);
  const groups = [group("encoded", "encode", calls), group("decoded", "decode", calls)];
  const holdsEscapes = calls.some((made) => made.answer?.layers?.length);
  render(conversions, ...(holdsEscapes ? groups.reverse() : groups));
}

function group(result, route, calls) {
  const own = calls.filter((made) => made.route === route);
  const draws = (made, { code, span }) =>
    made.answer?.findings.some((it) => it.code === code && it.span?.start === span?.start);
  // What every mode finds is said once, under them all.
  const isCommon = (finding) => own.every((made) => draws(made, finding));
  const cards = own.map((made) => card(made, result, (finding) => !isCommon(finding)));
  return [
    element("h3", {}, say(result)),
    element("div", { className: "cards" }, cards),
    findingList(own[0], isCommon),
  ];
}

function findingList({ request, answer }, wanted) {
  const items = answer?.findings.filter(wanted).map((it) => findingItem(it, field, request.text));
  return items?.length && element("ul", { className: "findings" }, items);
}

function card(made, result, isOwn) {
  const { route, request, answer, problem } = made;
  const mode = say(`${request.mode}Mode`);
  const about = `${say(result)}, ${mode}`;
  const content = problem
    ? [element("p", { className: "problem" }, problem.detail)]
    : [
        element("output", {}, code(answer[result])),
        ...(answer.layers?.length > 1 ? layers(answer.layers, mode) : []),
        findingList(made, isOwn),
        element("p", { className: "actions" }, copyButton(answer[result], about), curlButton(made, about)),
      ];
  return element("article", { id: `${route}-${request.mode}` }, element("h4", {}, mode), content);
}

function layers(texts, mode) {
  const items = texts.map((text, index) =>
    element("li", {}, code(text), copyButton(text, `${mode}, ${say("layer")} ${index + 1}`)),
  );
  return [element("h5", {}, say("layers")), element("ol", { className: "layers" }, items)];
}

const update = latestOnly(conversions, load, show, () => showAway(field, conversions));
for (const control of [field, plus, charset]) control.addEventListener("input", update);

export function refreshCodec() {
  showExamples(byId("text-examples"), field, EXAMPLES);
  update();
}
