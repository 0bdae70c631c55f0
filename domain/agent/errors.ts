import type { ErrorKinds } from "../error-kind.ts";

const unpublished = (what: string) => ({
  status: 400,
  fix: `Publish the ${what} first: \`rip artifact publish <file> --type markdown --alias <alias>\`.`,
});

export const agentErrors = {
  INVALID_MANIFEST: { status: 400, fix: "Correct each of the listed problems in the manifest." },
  BRAIN_ARTIFACT_NOT_FOUND: unpublished("text"),
  PLAYBOOK_ARTIFACT_NOT_FOUND: unpublished("playbook"),
  STARTER_ARTIFACT_NOT_FOUND: unpublished("starter"),
  THEMES_STARTER_NOT_FOUND: unpublished("starter"),
  SETUP_RUNBOOK_ARTIFACT_NOT_FOUND: unpublished("runbook"),
  SURFACE_ARTIFACT_NOT_FOUND: {
    status: 400,
    fix: "Publish the page as an `html` artifact under that alias.",
  },
  THEMES_STARTER_OWNERSHIP_MISMATCH: {
    status: 400,
    fix: "Make your own copy with `rip artifact fork`, and give it the alias.",
  },
  TOOL_KIND_NOT_REGISTERED: { status: 400, fix: "Use one of the kinds that the message lists." },
  TOOL_BINDS_TABLE_NOT_FOUND: { status: 400, fix: "Declare the table in `workflowTables`." },
  TOOL_PREFERENCE_OVERRIDE_INVALID: {
    status: 400,
    fix: "Use only the implementations that the message lists.",
  },
  SETUP_RUNBOOK_MISSING_FOR_REQUIRED_TOOLS: {
    status: 400,
    fix: "Add a `setupRunbook`, or mark the tool `required: false`.",
  },
  INBOUND_EMAIL_MISSING_MOUNT_SHORT_ID: {
    status: 400,
    fix: "Put `{mount_short_id}` in the template, so that each mount has its own address.",
  },
  INVALID_FEATURED: { status: 400, fix: "Give a whole number, or `clear`." },
  STARTER_NOT_FOUND: {
    status: 404,
    fix: "See `rip agent starters`, or name a directory with a manifest.json.",
  },
  UNSAFE_SCAFFOLD: {
    status: 502,
    fix: "Nothing was written here. Check which server TOKENRIP_API_URL names.",
  },
  CONFIRMATION_REQUIRED: {
    status: 400,
    fix: "Type the name when asked, or pass `--force` (for a surface, `--yes`).",
  },
  TEAM_HAS_AGENTS: { status: 409, fix: "Fork those that you want to keep, and `rip agent delete` them all." },
  AGENT_SLUG_TAKEN: { status: 409, fix: "Choose another slug with `--slug`." },
  AMBIGUOUS_AGENT_SLUG: { status: 409, fix: "Name it as `~owner/slug` or `_team/slug`." },
  IMPRINT_NOT_LOADABLE: {
    status: 404,
    fix: "See `rip agent list` for your own and your teams' agents, and `rip agent browse` for listed ones.",
  },
} satisfies ErrorKinds;
