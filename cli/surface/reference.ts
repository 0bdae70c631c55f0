/** A surface may also be named by its URL. */
export const surfaceIn = ({ surface }: { surface: string }) => ({
  surface: /^https?:\/\/[^/]+\/x\/([^/?#]+)/.exec(surface)?.[1] ?? surface,
});
