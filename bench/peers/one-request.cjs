// The least that a Node program can do to make one call: `node one-request.cjs <url> <API key> [message]`.
const { request } = require("node:http");

const [url, apiKey, body] = process.argv.slice(2);
const headers = { authorization: `Bearer ${apiKey}`, ...(body && { "content-type": "application/json" }) };
request(url, { method: body ? "POST" : "GET", headers }, (response) => {
  const chunks = [];
  response.on("data", (chunk) => chunks.push(chunk));
  response.on("end", () => process.stdout.write(Buffer.concat(chunks)));
}).end(body && JSON.stringify({ body }));
