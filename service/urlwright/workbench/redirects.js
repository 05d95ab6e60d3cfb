// A table of moved pages: each row's findings, and the rules for a server.
import { copyButton, curlButton } from "./copying.js";
import { announce, block, byId, code, element, firstOf, table, visible } from "./elements.js";
import { linesOf, optionsOf } from "./fields.js";
import { findingList, grouped } from "./findings.js";
import { hopDrawings } from "./hops.js";
import { say } from "./language.js";
import { answerOf, live, Problem } from "./live.js";

const examples = {
  aMove: {
    table: [
      "old,new",
      "/about.php,/about",
      "/blog/2019/tea,/articles/tea",
      "/articles/tea,/tea",
      "/shop,/store",
      "/store,/shop",
      "/about.php,/company",
    ].join("\n"),
  },
};
const MOST_ROWS = 300;
const MOST_LINES = 1000;

const form = byId("redirects-form");

async function load(ask) {
  const text = byId("table").value;
  if (!text.trim()) return null;
  const lists = { pages: pagesIn(byId("pages")), old_pages: pagesIn(byId("old-pages")) };
  const checking = await ask("redirects", { table: text, ...lists, ...optionsOf(form, "write", "base") });
  answerOf(checking);
  return checking;
}

function pagesIn(field) {
  const text = field.value.trim();
  if (!text.startsWith("<")) return text ? linesOf(text) : undefined;
  const sitemap = new DOMParser().parseFromString(text, "application/xml");
  if (sitemap.querySelector("parsererror") || !sitemap.querySelector("urlset")) {
    throw new Problem(say("badSitemap"));
  }
  return [...sitemap.querySelectorAll("url > loc")].map((it) => it.textContent.trim());
}

function show(checking) {
  const { rules, findings, config } = checking.answer;
  const count = (severity) => findings.filter((it) => it.severity === severity).length;
  const tally = say("mapTally", { rules: rules.length, errors: count("error"), warnings: count("warning") });
  const drawings = hopDrawings(checking.answer);
  const lines = (shown) => element("pre", { tabIndex: 0 }, visible(shown.join("\n"), "\n\t"));
  announce(tally);
  return [
    element("p", { className: "tally" }, tally),
    drawings && block("hops", drawings),
    block("rows", firstOf(rowsOf(checking), MOST_ROWS, rowTable), curlButton(checking, say("rows"))),
    block("config", firstOf(config.split("\n"), MOST_LINES, lines), copyButton(config, say("config"))),
  ];
}

/** Returns each row with its rule and its findings. When not all fit, those with findings lead. */
function rowsOf({ request, answer }) {
  const lines = request.table.split("\n");
  const rows = new Map(answer.rules.map((rule) => [rule.row, { row: rule.row, rule, findings: [] }]));
  for (const finding of answer.findings) {
    // A forgotten page has no row, and stands alone.
    const [key, { row }] = [finding.row ?? finding, finding];
    if (!rows.has(key)) rows.set(key, { row, typed: lines[row - 1] ?? finding.about, findings: [] });
    rows.get(key).findings.push(finding);
  }
  const isLate = (it) => rows.size > MOST_ROWS && !it.findings.length;
  return [...rows.values()].sort((a, b) => isLate(a) - isLate(b) || a.row - b.row);
}

function rowTable(rows) {
  const cells = ({ row, rule, typed, findings }) => {
    const what = rule
      ? [code(rule.source), " → ", code(rule.target), " ", element("i", {}, String(rule.status))]
      : [code(typed ?? ""), " ", row && element("i", {}, say("leftOut"))];
    return [String(row ?? "–"), [what, findingList(grouped(findings))]];
  };
  return table([say("row"), say("redirect")], rows.map(cells));
}

export default live(form, { examples, load, show });
