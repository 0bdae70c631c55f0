const floor = (name, from, above) => ({
  name,
  severity: "error",
  from: { path: `^(${from})/` },
  to: { path: `^(${above})/` },
});

module.exports = {
  forbidden: [
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    floor("domain-is-the-ground", "domain", "readmodels|projections|commands|src|cli"),
    floor("readmodels-stand-on-domain", "readmodels", "projections|commands|src|cli"),
    floor("projections-stand-on-readmodels", "projections", "commands|src|cli"),
    floor("commands-stand-on-readmodels", "commands", "projections|src|cli"),
    floor("the-engine-knows-no-cli", "src", "cli"),
    floor("the-client-is-the-top", "cli|src|commands|projections|readmodels|domain", "client"),
    {
      name: "domain-does-no-io",
      severity: "error",
      from: { path: "^domain/" },
      to: { dependencyTypes: ["core"], pathNot: "^(node:)?crypto$" },
    },
    {
      name: "cli-loads-the-engine-on-demand",
      severity: "error",
      from: { path: "^(cli|client)/" },
      to: {
        path: "^(src|commands|projections|readmodels)/",
        dependencyTypesNot: ["dynamic-import", "type-only"],
      },
    },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
