// Match the requests on standard input against ./_redirects, with Netlify's own parser and matcher.
import { readFileSync } from "node:fs";
import { parseAllRedirects } from "@netlify/redirect-parser";
import redirector from "netlify-redirector";

const { redirects, errors } = await parseAllRedirects({ redirectsFiles: ["_redirects"] });
if (errors.length) throw errors[0];
const rules = redirects.map(({ from, query, ...rest }) => ({ ...rest, origin: from, params: query }));
const matcher = await redirector.parseJSON(JSON.stringify(rules), {});
const answers = JSON.parse(readFileSync(0, "utf8")).map((request) => {
  const [, path, query] = request.match(/^([^?]*)\??(.*)$/);
  const nothing = () => "";
  const site = { scheme: "https", host: "example.com", getHeader: nothing, getCookie: nothing };
  const match = matcher.match({ ...site, path, query });
  return match ? [match.status, match.to] : null;
});
console.log(JSON.stringify(answers));
