import createClient from "openapi-fetch";
import type { paths } from "./urlwright.js";

const client = createClient<paths>({ baseUrl: process.argv[2] });

const encoded = await client.POST("/encode", { body: { text: "Tom & Jerry" } });
console.log(encoded.data?.encoded);

const decoded = await client.POST("/decode", { body: { text: "a+b%21", mode: "form" } });
console.log(decoded.data?.decoded);

const url = "https://example.com/search?q=C#&page=2";
const analysis = await client.POST("/analyze", { body: { url } });
for (const finding of analysis.data?.findings ?? []) console.log(finding.code, finding.fix);

const { error } = await client.POST("/decode", { body: { text: "100%" } });
console.log(error?.status, error?.code, error?.span?.start);

const log = await client.POST("/redact", { body: { text: "GET /?token=abc123" } });
console.log(log.data?.redacted);

const rules = [{ source: "/a", target: "/b" }, { source: "/b", target: "/c" }];
const { data: map } = await client.POST("/redirects", { body: { rules } });
console.log(map?.rules[0].source, map?.rules[0].target, map?.findings[0].code);
