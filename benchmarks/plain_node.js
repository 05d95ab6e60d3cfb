// The same encode and parse on node:http, with no validation, findings, logs or metrics.
const http = require("node:http");

function parse(text) {
  const { href, origin, protocol, hostname, port, pathname, searchParams, hash } = new URL(text);
  return { href, origin, protocol, hostname, port, pathname, params: [...searchParams], hash };
}

http
  .createServer((request, response) => {
    const chunks = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => {
      const { text = "", url } = chunks.length ? JSON.parse(Buffer.concat(chunks)) : {};
      response.setHeader("Content-Type", "application/json");
      response.end(JSON.stringify(url ? parse(url) : { encoded: encodeURIComponent(text) }));
    });
  })
  .listen(Number(process.argv[2]), "127.0.0.1");
