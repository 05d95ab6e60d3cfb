// A table of moved pages: each row's findings, and the rules for a server.
import { copyButton, curlButton } from "./copying.js";
import { address, announce, block, byId, code, element, table, visible } from "./elements.js";
import { firstOf, startOf } from "./excess.js";
import { linesOf, optionsOf } from "./fields.js";
import { findingList, grouped, severityRank } from "./findings.js";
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
const MOST_ROWS = 50;

const form = byId("redirects-form");

async function load(ask) {
  const text = byId("table").value;
  if (!text.trim()) return null;
  const lists = { pages: pagesIn(byId("pages")), old_pages: pagesIn(byId("old_pages")) };
  const checking = await ask("redirects", { table: text, ...lists, ...optionsOf(form, "write", "base") });
  answerOf(checking);
  return checking;
}

function pagesIn(field) {
  const text = field.value.trim();
  if (!text.startsWith("<")) return text ? linesOf(text) : undefined;
  const sitemap = new DOMParser().parseFromString(text, "application/xml");
  if (sitemap.querySelector("parsererror") || !sitemap.querySelector("urlset")) {
    throw new Problem(say("badSitemap"), field.id);
  }
  return [...sitemap.querySelectorAll("url > loc")].map((it) => it.textContent.trim());
}

function show(checking) {
  const { rules, findings, config } = checking.answer;
  const count = (severity) => findings.filter((it) => it.severity === severity).length;
  const tally = say("mapTally", { rules: rules.length, errors: count("error"), warnings: count("warning") });
  const drawings = hopDrawings(checking.answer);
  const rows = rowsOf(checking);
  const lines = (text) => element("pre", { tabIndex: 0 }, visible(text, "\n\t"));
  const curl = curlButton(checking, say("config"));
  announce(tally);
  return [
    element("p", { className: "tally" }, tally),
    block("config", startOf(config, lines), copyButton(config, say("config")), curl),
    drawings && block("hops", drawings),
    rows.length && block("rows", firstOf(rows, MOST_ROWS, rowTable)),
  ];
}

/** Returns each row with its rule and its findings. When not all fit, the worst lead. */
function rowsOf({ request, answer }) {
  const lines = request.table.split("\n");
  const rows = new Map(answer.rules.map((rule) => [rule.row, { row: rule.row, rule, findings: [] }]));
  for (const finding of answer.findings) {
    // A forgotten page has no row, and stands alone.
    const [key, { row }] = [finding.row ?? finding, finding];
    if (!rows.has(key)) rows.set(key, { row, typed: lines[row - 1] ?? finding.about, findings: [] });
    rows.get(key).findings.push(finding);
  }
  const rank = (it) => (rows.size > MOST_ROWS ? severityRank(it.findings) : 0);
  return [...rows.values()].sort((a, b) => rank(a) - rank(b) || a.row - b.row);
}

function rowTable(rows) {
  const cells = ({ row, rule, typed, findings }) => {
    const what = rule
      ? [address(rule.source), " → ", address(rule.target), " ", element("i", {}, String(rule.status))]
      : [code(typed ?? ""), " ", row && element("i", {}, say("leftOut"))];
    return [String(row ?? "–"), [what, findingList(grouped(findings))]];
  };
  return table([say("row"), say("redirect")], rows.map(cells));
}

export default live(form, { examples, load, show });
