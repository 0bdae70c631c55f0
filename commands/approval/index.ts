import { clearProposal } from "./close.ts";
import { decide } from "./decide.ts";
import { propose } from "./propose.ts";

export const approvalWrites = [propose, decide, clearProposal];
