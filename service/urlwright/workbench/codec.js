// One text, encoded and decoded in every mode side by side.
import { copyButton, curlButton } from "./copying.js";
import { block, button, byId, element, visible } from "./elements.js";
import { startOf } from "./excess.js";
import { optionsOf, setValue } from "./fields.js";
import { findingList, grouped } from "./findings.js";
import { say } from "./language.js";
import { answerOf, live } from "./live.js";

const examples = {
  value: { text: "Tom & Jerry + 台北", charset: "utf-8" },
  wholeUrl: { text: "https://例子.台灣/annual report?q=茶", charset: "utf-8" },
  layered: { text: "caf%2525C3%2525A9+au+lait", charset: "utf-8" },
  legacy: { text: "%A4%A4%A4%E5", charset: "utf-8" },
};
const ENCODING_MODES = ["component", "url", "form"];
// Decoding in form mode is component mode with the switch on.
const DECODING_MODES = ["component", "url"];
const ESCAPE = /%(?:[\da-f]{2}|u[\da-f]{4})/i;
const NOTHING_LEFT_TO_ENCODE = /^[!-~\n]*$/;
const FIRST_BEYOND_ASCII = /\P{ASCII}.{0,9}/u;

const [form, field] = [byId("codec-form"), byId("text")];
const charset = form.querySelector("[data-option=charset] select");

async function load(ask) {
  const text = field.value;
  if (!text) return null;
  const encoding = { text, ...optionsOf(form, "charset", "keep_escapes", "safe") };
  const decoding = {
    text,
    ...optionsOf(form, "charset", "max_layers", "on_invalid", "plus_as_space", "percent_u"),
  };
  const inModes = (route, request, modes) =>
    Promise.all(modes.map((mode) => ask(route, { ...request, mode })));
  const [encoded, decoded] = await Promise.all([
    inModes("encode", encoding, ENCODING_MODES),
    inModes("decode", decoding, DECODING_MODES),
  ]);
  // A problem that every mode shares is the text's own, and stands beside the field.
  if ([...encoded, ...decoded].every((made) => made.problem)) answerOf(encoded[0]);
  const readings = hasBadBytes(decoded[0]) ? await inOtherCharsets(ask, decoding) : [];
  return { text, encoded, decoded, readings };
}

const hasBadBytes = ({ answer, problem }) =>
  (answer?.findings ?? [problem]).some((it) => ["invalid-bytes", "still-encoded"].includes(it.code));

async function inOtherCharsets(ask, decoding) {
  const names = [...charset.options].map((it) => it.value).filter((it) => it !== decoding.charset);
  const calls = names.map((name) => ask("decode", { ...decoding, charset: name, on_invalid: "keep" }));
  return (await Promise.all(calls)).filter((made) => made.answer && !hasBadBytes(made));
}

function show({ text, encoded, decoded, readings }) {
  const source = { characters: [...text], field };
  const [hasEscapes, isFinished] = [ESCAPE.test(text), NOTHING_LEFT_TO_ENCODE.test(text.trim())];
  const isOnlyDecoded = hasEscapes && isFinished;
  const isOnlyEncoded = !isFinished && !text.includes("%");
  const sides = [
    side("encoded", encoded, source, isOnlyDecoded),
    side("decoded", decoded, source, isOnlyEncoded, charsetChoices(readings)),
  ];
  return hasEscapes || (isFinished && text.includes("%")) ? sides.reverse() : sides;
}

function side(result, calls, source, isSilent, offer) {
  const findings = calls.map(({ answer }) =>
    grouped(answer && !isSilent ? answer.findings : [], source.characters),
  );
  // What every mode finds, and would mend alike, is said once.
  const isAlike = (a, b) => a.message === b.message && a.fix === b.fix && a.spans.length === b.spans.length;
  const isCommon = (group) => findings.every((own) => own.some((it) => isAlike(it, group)));
  const cards = calls.map((made, index) =>
    card(made, result, findings[index].filter((group) => !isCommon(group)), source),
  );
  // A charset that was chosen for one text is easily forgotten by the next.
  const { charset: chosen } = calls[0].request;
  const reminder = chosen !== "utf-8" && element("b", { className: "charset" }, chosen);
  return block(result, [findingList(findings[0].filter(isCommon), source), offer, cards], reminder);
}

function charsetChoices(readings) {
  const choices = readings.map(({ request, answer }) => {
    const preview = visible(answer.decoded.match(FIRST_BEYOND_ASCII)?.[0] ?? "");
    const choose = () => setValue(charset, request.charset);
    return button([element("b", {}, request.charset), " ", element("bdi", {}, preview)], choose);
  });
  return choices.length && element("p", { id: "charsets" }, element("span", {}, say("validIn")), choices);
}

function card(made, result, groups, source) {
  const { route, request, answer, problem } = made;
  const mode = say(`${request.mode}Mode`);
  const about = `${say(result)}, ${mode}`;
  const actions = answer && [copyButton(answer[result], about), curlButton(made, about)];
  const content = problem
    ? element("p", { className: "problem" }, problem.detail)
    : [
        startOf(answer[result], (start) => element("output", {}, lines(start))),
        answer.layers?.length > 1 && layers(answer.layers, mode),
        findingList(groups, { ...source, about: mode }),
      ];
  const heading = element("div", { className: "heading" }, element("h4", {}, mode), actions);
  return element("article", { id: `${route}-${request.mode}` }, heading, content);
}

const lines = (text) => element("code", {}, visible(text, "\n"));

function layers(texts, mode) {
  const items = texts.map((text, index) =>
    element("li", {}, startOf(text, lines), copyButton(text, `${mode}, ${say("layer")} ${index + 1}`)),
  );
  return [element("h5", {}, say("layers")), element("ol", { className: "layers" }, items)];
}

export default live(form, { examples, load, show });
