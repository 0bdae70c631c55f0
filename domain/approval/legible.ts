/** What takes no room on a screen, or does not look like what it is: format signs, and any space but the plain one. */
const UNSEEN = /[^\P{C}\n]|[^\P{Z} ]|\p{Default_Ignorable_Code_Point}/gu;

const escaped = (sign: string) =>
  sign
    .split("")
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("");

/** The same JSON, in which nothing is hidden from whoever reads it. */
export const legible = (value: unknown) => JSON.stringify(value, null, 2).replace(UNSEEN, escaped);
