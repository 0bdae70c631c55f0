import Type from "typebox";
import { Fields, JsonObject, Uuid } from "../../domain/schema.ts";
import { read } from "../operation.ts";
import { resolve } from "../subject.ts";
import { agentUrl, exposedMountSubject } from "./subject.ts";

const Text = Type.String();
const Texts = Type.Array(Text);

export const card = read({
  name: "agent.a2a-card",
  summary: "Answer the A2A agent card of a mount that is exposed.",
  routes: ["GET /v0/mounts/:mount/a2a"],
  access: "anyone",
  input: Fields({ mount: Uuid }),
  output: Type.Object({
    name: Text,
    description: Text,
    version: Text,
    supportedInterfaces: Type.Array(Type.Object({ url: Text, protocolBinding: Text, protocolVersion: Text })),
    capabilities: Type.Object({ streaming: Type.Boolean(), pushNotifications: Type.Boolean() }),
    securitySchemes: JsonObject,
    securityRequirements: Type.Array(JsonObject),
    defaultInputModes: Texts,
    defaultOutputModes: Texts,
    skills: Type.Array(
      Type.Object({ id: Text, name: Text, description: Text, tags: Texts, examples: Texts }),
    ),
  }),
  async handle(input, scope) {
    const { id, agent } = await resolve(exposedMountSubject, input.mount, scope);
    const { displayName: name, tagline, description, capabilities = [] } = agent.manifest.display;
    const url = agentUrl(id, scope.settings);
    return {
      name,
      description: description ?? tagline ?? name,
      version: `${agent.version}`,
      supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
      capabilities: { streaming: true, pushNotifications: false },
      securitySchemes: {
        apiKey: { httpAuthSecurityScheme: { scheme: "Bearer", description: "A Riplog API key." } },
      },
      securityRequirements: [{ schemes: { apiKey: { list: [] } } }],
      defaultInputModes: ["text/plain", "text/markdown", "application/json"],
      defaultOutputModes: ["text/plain"],
      skills: [
        { id: agent.slug, name, description: tagline ?? name, tags: ["task"], examples: capabilities },
      ],
    };
  },
});
