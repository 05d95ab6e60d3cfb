// Calling the public routes.
import { language } from "./strings.js";

const PATIENCE_MS = 10_000;
const TYPING_PAUSE_MS = 120;

const titlesByLanguage = {};

/** Resolves to the call with its `answer` or its `problem`, and rejects if the service is away. */
export async function call(route, request, signal) {
  const response = await fetch(route, {
    method: "POST",
    headers: { "Content-Type": "application/json", "Accept-Language": language },
    body: JSON.stringify(request),
    signal,
  });
  const body = await response.json();
  if (!response.ok && !body.detail) throw new Error("not an answer of ours");
  return { route, request, [response.ok ? "answer" : "problem"]: body };
}

export async function loadRuleTitles(signal) {
  const wanted = language;
  if (titlesByLanguage[wanted]) return;
  const response = await fetch("rules", { headers: { "Accept-Language": wanted }, signal });
  const { rules } = await response.json();
  titlesByLanguage[wanted] = new Map(rules.map((rule) => [rule.code, rule.title]));
}

export const ruleTitle = (code) => titlesByLanguage[language]?.get(code);

/** Returns a function that loads and then shows, unless it has been called again meanwhile. */
export function latestOnly(region, load, show, showAway) {
  let latest;
  return async () => {
    latest?.abort();
    const mine = (latest = new AbortController());
    region.ariaBusy = true;
    await new Promise((resume) => setTimeout(resume, TYPING_PAUSE_MS));
    if (mine !== latest) return;
    const patience = setTimeout(() => mine.abort(), PATIENCE_MS);
    const loaded = await load(mine.signal).then(
      (result) => () => show(result),
      () => showAway,
    );
    clearTimeout(patience);
    if (mine !== latest) return;
    region.ariaBusy = false;
    loaded();
  };
}

export function asCurl({ route, request }) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const headers = ["Content-Type: application/json"];
  if (language !== "en") headers.push(`Accept-Language: ${language}`);
  return [
    `curl ${quoted(new URL(route, location.href).href)}`,
    ...headers.map((header) => `-H ${quoted(header)}`),
    `-d ${quoted(JSON.stringify(request))}`,
  ].join(" ");
}
