/** A private artifact that is shared with the team. */
export const published = ({ owner, team, mark }, fields = {}) =>
  owner.ok("artifact.publish", {
    type: "text",
    title: mark,
    content: mark,
    visibility: "private",
    teams: [team],
    ...fields,
  });

/** A scene whose input is that artifact's id, with `rest`. */
export const anArtifact =
  (rest = {}, fields = {}) =>
  async (scene) => ({ artifact: (await published(scene, fields)).id, ...rest });

/** A thread of the team's, with the collaborator in it too. */
export const opened = ({ owner, collaborator, team, mark }, fields = {}) =>
  owner.ok("thread.create", { team, collaborators: [collaborator.id], message: { body: mark }, ...fields });

export const aThread =
  (rest = {}) =>
  async (scene) => ({ thread: (await opened(scene)).id, ...rest });

/** A scene that `make` sets, and whose input is `input`. */
export const beside =
  (make, input = {}) =>
  async (scene) => {
    await make(scene);
    return input;
  };
