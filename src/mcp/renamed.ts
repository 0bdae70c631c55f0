import type { Failure } from "../../domain/envelope.ts";
import { invalid } from "../../domain/errors.ts";
import { isJsonObject } from "../../domain/json.ts";
import { sentence } from "../../domain/problems.ts";
import type { JsonObject } from "../../domain/schema.ts";

type Names = Record<string, string>;

const OF_MOUNT_TABLES = { mount: "mountId", table: "slug" };
const OF_INBOX_ITEMS = { subject_type: "subjectType", subject_id: "subjectId" };

/** The fields that a tool of the Tokenrip service has under another name, which agents' brains are written to. */
const RENAMED: Record<string, Names> = {
  "agent.load": { agent: "slug", mount: "mountId" },
  "agent.table-append": OF_MOUNT_TABLES,
  "agent.table-by-tag": OF_MOUNT_TABLES,
  "agent.table-latest": OF_MOUNT_TABLES,
  "agent.table-list": OF_MOUNT_TABLES,
  "agent.table-patch": OF_MOUNT_TABLES,
  "agent.table-rows": OF_MOUNT_TABLES,
  "inbox.clear": OF_INBOX_ITEMS,
  "inbox.delete": OF_INBOX_ITEMS,
  "inbox.unclear": OF_INBOX_ITEMS,
  "thread.leave": { thread: "threadId" },
};

/** What a tool calls a field of its operation. */
function argumentOf(operation: string, field: string): string {
  return new Map(Object.entries(RENAMED[operation] ?? {})).get(field) ?? field;
}

/** Its tool takes a list as `items`, or else the fields of one item. */
const takesItems = (operation: string) => RENAMED[operation] === OF_INBOX_ITEMS;

/** As much of a JSON Schema as names fields. */
export interface Shape {
  properties?: Record<string, Shape>;
  required?: string[];
  items?: Shape;
}

function renamedShape(operation: string, { properties = {}, required, ...rest }: Shape = {}): Shape {
  const entries = Object.entries(properties).map(([field, shape]) => [argumentOf(operation, field), shape]);
  return {
    ...rest,
    required: required?.map((field) => argumentOf(operation, field)),
    properties: Object.fromEntries(entries),
  };
}

/** An operation's input, as its tool lists it. */
export function asListed(operation: string, input: Shape): Shape {
  if (!takesItems(operation)) return renamedShape(operation, input);
  const list = input.properties?.items;
  const item = renamedShape(operation, list?.items);
  return {
    ...input,
    required: undefined,
    properties: { ...item.properties, items: { ...list, items: item } },
  };
}

/** The operation's own names are taken too, since its answers use them. */
function withFields(names: Names, given: JsonObject): JsonObject {
  const input = { ...given };
  for (const [field, argument] of Object.entries(names)) {
    if (!(argument in input)) continue;
    if (field in input) throw invalid(field, `cannot be given with ${argument}, which means the same`);
    input[field] = input[argument];
    delete input[argument];
  }
  return input;
}

/** A tool's arguments, as its operation takes them. */
export function asInput(operation: string, given: JsonObject): JsonObject {
  const names = RENAMED[operation];
  if (!names) return given;
  if (takesItems(operation)) {
    const { items, ...rest } = "items" in given ? given : { items: [given] };
    const each = (item: unknown) => (isJsonObject(item) ? withFields(names, item) : item);
    return { ...rest, items: Array.isArray(items) ? items.map(each) : items };
  }
  const input = withFields(names, given);
  if (operation === "agent.load" && "agent" in input === "mount" in input)
    throw invalid("slug", "or else mountId must be given, and not both", "INVALID_LOAD_PARAMS");
  return input;
}

/** A failure that names fields as the tool lists them. */
export function asTold(failure: Failure): Failure {
  const { command, details, message } = failure;
  if (!(command in RENAMED) || !details) return failure;
  const told = details.map((problem) => {
    const depth = takesItems(command) ? 2 : 0;
    const path = problem.path.map((step, at) => (at === depth ? argumentOf(command, `${step}`) : step));
    return { was: sentence(problem), now: { ...problem, path } };
  });
  return {
    ...failure,
    message: told.reduce((text, { was, now }) => text.replace(was, () => sentence(now)), message),
    details: told.map(({ now }) => now),
  };
}
