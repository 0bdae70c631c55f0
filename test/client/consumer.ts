// A user's program. The test copies it into a project that has only the packed `riplog`, compiles it and runs it.
import { createClient, type Input, RiplogError } from "riplog";

const rip = createClient();

const draft: Input<"artifact.publish"> = { type: "markdown", title: "Typed", content: "# Hello" };
const published = await rip.call("artifact.publish", draft);

const titles: string[] = [];
for await (const artifact of rip.items("artifact.list", { limit: 1 })) titles.push(artifact.title);

let text = "";
for await (const bytes of await rip.call("artifact.cat", { artifact: published.data.id }))
  text += new TextDecoder().decode(bytes);

let watched = "";
for await (const { events } of rip.watch({ from: Number(published.position) - 1, own: true })) {
  for (const event of events) if (event.type === "artifact.published") watched = event.data.artifactId;
  break;
}

const missing = await rip
  .call("artifact.get", { artifact: "absent" })
  .catch((error) => error instanceof RiplogError && error.code === "NOT_FOUND");

console.log(JSON.stringify({ titles, text, watched: watched === published.data.id, missing }));

export function mistakes(error: RiplogError) {
  // @ts-expect-error There is no such operation.
  rip.call("artifact.publsh", draft);
  // @ts-expect-error The input is required.
  rip.call("artifact.get");
  // @ts-expect-error There is no such type.
  rip.call("artifact.publish", { type: "poem", title: "Typed" });
  // @ts-expect-error The answer has no such field.
  published.data.titel;
  // @ts-expect-error It has no pages.
  rip.items("auth.whoami");
  // @ts-expect-error There is no such code.
  return error.code === "NOT_FUOND";
}
