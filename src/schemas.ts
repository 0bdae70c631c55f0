// What `rip schema` loads, and no other command does.
export { schemaDocuments } from "./schema/documents.ts";
