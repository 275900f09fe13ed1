import type { Catalogue } from "./keys";

/** Each file's `language`, by its path. Jest knows no globs, and has `testing/languages.ts`. */
export const languageFiles = import.meta.glob<Catalogue["language"]>("../languages/*.ts", {
  eager: true,
  import: "language",
});
