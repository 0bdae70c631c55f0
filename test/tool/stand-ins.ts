import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";

/** An HTTP service on loopback. It keeps what it is sent, and answers as `answer` says. */
export async function standIn() {
  const service = { requests: [], answer: undefined };
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    service.requests.push({ url, headers, body: JSON.parse(await text(request)) });
    service.answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  return Object.assign(service, {
    host,
    url: `http://${host}`,
    /** Forgets earlier requests. */
    will(answer) {
      Object.assign(service, { requests: [], answer });
    },
    close() {
      server.close().closeAllConnections();
    },
  });
}

export const reply = (status, body, headers) => (response) =>
  response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
export const hangUp = (response) => response.destroy();
export const staySilent = () => {};

/** An SMTP relay on loopback, without TLS. It has no `nobody@`, and never answers a mail that says "Stall". */
export async function relay() {
  const mails = [];
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _session, done) =>
      password === "relay-password" ? done(null, { user: username }) : done(new Error(`Not ${password}`)),
    onRcptTo: ({ address }, _session, done) =>
      done(address.startsWith("nobody@") ? new Error("No such user") : null),
    async onData(stream, { envelope }, done) {
      const message = await text(stream);
      mails.push({ to: envelope.rcptTo.map(({ address }) => address), message });
      if (!message.includes("Stall")) done();
    },
  });
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.server.address();
  return { mails, port, host: `127.0.0.1:${port}`, close: () => server.close() };
}
