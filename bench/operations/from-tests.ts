/** Tests are not typed, so whoever borrows from them describes what is borrowed. */
export const fromTests = <Module>(path: string): Promise<Module> =>
  import(new URL(`../../test/${path}`, import.meta.url).href);
