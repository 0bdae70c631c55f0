import type { Finding, Validation } from "../../domain/surface/validation.ts";
import { plural } from "../../domain/text.ts";
import { indent, lines, plain } from "../render.ts";

function findingText({ kind, message, url, metadata }: Finding): string {
  const place = metadata ? `line ${metadata.location.lineNumber}` : url;
  return plain(`${kind}${place ? ` (${place})` : ""}: ${message}`);
}

const section = (title: string, findings: Finding[]) =>
  findings.length > 0 && `${title}\n${indent(findings.map(findingText).join("\n"))}`;

export const verdictOf = ({ ok, errorCount, warningCount }: Validation) =>
  `${ok ? "passed" : `failed with ${plural(errorCount, "error")}`}${warningCount > 0 ? `, ${plural(warningCount, "warning")}` : ""}`;

export function validationText({
  validation,
  validationSkipped,
}: {
  validation: Validation | null;
  validationSkipped?: string;
}) {
  if (!validation) return validationSkipped ?? "It has not been validated.";
  return lines(
    `Validation ${verdictOf(validation)}.`,
    section("Errors", validation.errors),
    section("Blocked requests", validation.blockedNetworkAttempts),
    section("Accessibility", validation.accessibility),
    section("Overflow", validation.overflow),
    section("Warnings", validation.warnings),
  );
}
