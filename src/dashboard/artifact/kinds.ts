import {
  Braces,
  ChartColumn,
  Code,
  File,
  FileText,
  Globe,
  type LucideIcon,
  Sheet,
  Table2,
  Type,
} from "lucide-react";
import type { ArtifactType } from "../../../domain/artifact/kinds.ts";
import type { Output } from "../api/call.ts";

export type Artifact = Output<"artifact.get">;

export type Version = Output<"artifact.version">;

export const ICONS: Record<ArtifactType, LucideIcon> = {
  markdown: FileText,
  html: Globe,
  chart: ChartColumn,
  code: Code,
  text: Type,
  json: Braces,
  csv: Sheet,
  table: Table2,
  file: File,
};
