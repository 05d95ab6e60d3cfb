// Fetch a stranger's URL: resolve, ask, connect to the returned address, and ask again.

import { lookup } from "node:dns/promises";
import http from "node:http";
import https from "node:https";
import { isIP } from "node:net";

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_BYTES = 10_000_000;

async function ask(service, request) {
  const response = await fetch(`${service}/check/outbound`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

function get({ url, addresses }) {
  // The socket goes to an approved address. The name serves only for Host and TLS.
  const approved = addresses.map((address) => ({ address, family: isIP(address) }));
  const pinned = (_name, { all }, done) =>
    all ? done(null, approved) : done(null, approved[0].address, approved[0].family);
  // With no agent there is no proxy, and no pooled socket that leads somewhere else.
  const options = { lookup: pinned, agent: false, signal: AbortSignal.timeout(10_000) };
  return new Promise((resolve, reject) => {
    (url.startsWith("https:") ? https : http).get(url, options, resolve).on("error", reject);
  });
}

async function read(response) {
  const chunks = [];
  let size = 0;
  for await (const chunk of response) {
    if ((size += chunk.length) > MOST_BYTES) throw new Error("the answer is too large");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function safeFetch(service, url, policy = {}, resolve = lookup) {
  let base = null;
  for (let hop = 0; hop < 5; hop++) {
    let verdict = await ask(service, { ...policy, url, base });
    // Resolve only the host that the guard read. An internal name may be in allow_networks.
    if (["addresses-required", "internal-host"].includes(verdict.reason?.code)) {
      const found = await resolve(verdict.host.replace(/^\[|\]$/g, ""), { all: true });
      const addresses = found.map(({ address }) => address);
      verdict = await ask(service, { ...policy, url, base, addresses });
    }
    if (!verdict.allowed) throw new Error(verdict.reason.message);

    const response = await get(verdict);
    const { location } = response.headers;
    if (!REDIRECTS.includes(response.statusCode) || location === undefined) return read(response);
    response.destroy();
    // Headers arrive as Latin-1, but sites write a Location in UTF-8.
    [url, base] = [Buffer.from(location, "latin1").toString(), verdict.url];
  }
  throw new Error("too many redirects");
}
