import type { CallToolResult, ImageContent } from "@modelcontextprotocol/server";
import { type Envelope, success } from "../../domain/envelope.ts";
import { Download } from "../../readmodels/operation.ts";
import type { Operation } from "../catalog.ts";
import type { Answer } from "../engine/engine.ts";
import { partArguments } from "./arguments.ts";
import { isPicture, viewOf } from "./image.ts";
import { ANSWER_BYTES, partOf, shorterPage } from "./paging.ts";
import { asTold } from "./renamed.ts";
import { type Selection, toolCalled } from "./selection.ts";

export type ToolCall = Omit<ReturnType<typeof partArguments>, "part">;

/** One request's way to the operations, as whoever made it. */
export interface Connection {
  selection: Selection;
  call(operation: Operation, call: ToolCall): Promise<Answer>;
  fail(operation: Pick<Operation, "name" | "kind">, error: unknown): Envelope;
}

/** Never throws: every failure is a result, which the model can read and act on. */
export async function callTool(
  name: string,
  given: unknown,
  connection: Connection,
): Promise<CallToolResult> {
  let operation: Operation | undefined;
  try {
    operation = toolCalled(name, connection.selection).operation;
    const { part, ...call } = partArguments(operation, given);
    const answer = await connection.call(operation, call);
    if (answer instanceof Download) return await ofBytes(operation, answer, part);
    if (!answer.ok) return resultOf(asTold(answer));
    const whole = resultOf(answer);
    // A write cannot be asked again for the rest, so its answer is never cut.
    if (operation.kind === "write" || (fits(whole) && !part)) return whole;
    return await paged(operation, { ...call, part }, answer, connection);
  } catch (error) {
    return resultOf(connection.fail(operation ?? { name: "mcp", kind: "read" }, error));
  }
}

function resultOf(envelope: Envelope & { page_limit?: number; next_part?: string | null }) {
  const text = { type: "text" as const, text: JSON.stringify(envelope) };
  const content: [typeof text, ...ImageContent[]] = [text];
  return { content, structuredContent: envelope, isError: !envelope.ok };
}

const fits = ({ content: [{ text }] }: ReturnType<typeof resultOf>) =>
  Buffer.byteLength(text) <= ANSWER_BYTES;

/** Asks for shorter pages, which the operation's own cursor continues. What is still too long comes in parts. */
async function paged(
  operation: Operation,
  { part, ...call }: ToolCall & { part?: string },
  long: Envelope,
  connection: Connection,
) {
  let answer: Envelope & { page_limit?: number } = long;
  while (answer.ok && !fits(resultOf(answer))) {
    const limit = shorterPage(operation, answer.data, answer.page_limit ?? call.input.limit);
    if (!limit) break;
    const again = await connection.call(operation, { ...call, input: { ...call.input, limit } });
    if (again instanceof Download) break;
    answer = { ...again, page_limit: limit };
  }
  const whole = resultOf(answer);
  if (!answer.ok || (fits(whole) && !part)) return whole;
  const { piece, next_part } = await partOf([Buffer.from(JSON.stringify(answer.data))], part);
  return resultOf({
    ...answer,
    data: { mimeType: "application/json", untrusted: true, ...piece },
    next_part,
  });
}

async function ofBytes({ name }: Operation, download: Download, part: string | undefined) {
  const { mimeType, sizeBytes, stored, body } = download;
  const about = {
    mimeType,
    sizeBytes,
    originalSha256: stored?.sha256,
    untrusted: true,
    ...stored?.attributed,
  };
  if (isPicture(download) && !part) {
    const { bytes, ...view } = await viewOf(download);
    const result = resultOf(success(name, { ...about, view }));
    result.content.push({ type: "image", mimeType: view.mimeType, data: bytes.toString("base64") });
    return result;
  }
  const { piece, next_part } = await partOf(typeof body === "string" ? [Buffer.from(body)] : body, part);
  return resultOf({ ...success(name, { ...about, ...piece }), next_part });
}
