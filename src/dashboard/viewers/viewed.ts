/** What a viewer is given. `text` is empty for content that is not text. */
export interface Viewed {
  title: string;
  blob: Blob;
  text: string;
}
