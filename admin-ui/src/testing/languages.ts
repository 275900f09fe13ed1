import { readdirSync } from "node:fs";
import { join } from "node:path";

const folder = join(__dirname, "../languages");

/** The whole of each language's file, by its locale. */
export const catalogues = Object.fromEntries(
  readdirSync(folder).map((name) => [
    name.replace(".ts", ""),
    jest.requireActual(join(folder, name)),
  ]),
);

/** Stands in for `i18n/languages.ts`. */
export const languageFiles = Object.fromEntries(
  Object.entries(catalogues).map(([code, { language }]) => [`${code}.ts`, language]),
);
