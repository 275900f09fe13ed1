import { languageFiles } from "./languages";

/** The name and region of each language, by the name of its file. */
export const LANGUAGES = Object.fromEntries(
  Object.entries(languageFiles).map(([path, language]) => [localeOf(path), language]),
);
export const LOCALES = Object.keys(LANGUAGES);

/** Fixed for the life of the page: changing it reloads. */
export const locale = LOCALES.find((each) => each === localStorage.getItem("locale")) ?? "cs";
export const region = LANGUAGES[locale]!.region;

export const languageName = (code: string) => LANGUAGES[code]?.name ?? code;

export function storeLocale(chosen: string) {
  localStorage.setItem("locale", chosen);
}

/** Picks one language's from what a glob over a folder of languages gave. */
export function inLanguage<T>(files: Record<string, T>, code = locale) {
  return Object.entries(files).find(([path]) => localeOf(path) === code)?.[1];
}

function localeOf(path: string) {
  return path.slice(path.lastIndexOf("/") + 1, -".ts".length);
}
