export const LOCALES = ["cs", "en", "de", "fr", "pt"] as const;
export type Locale = (typeof LOCALES)[number];

export const LANGUAGE_NAMES: Record<Locale, string> = {
  cs: "Čeština",
  en: "English",
  de: "Deutsch",
  fr: "Français",
  pt: "Português",
};
const REGIONS: Record<Locale, string> = {
  cs: "cs-CZ",
  en: "en-GB",
  de: "de-DE",
  fr: "fr-FR",
  pt: "pt-PT",
};

/** Fixed for the life of the page: changing it reloads. */
export const locale: Locale =
  LOCALES.find((each) => each === localStorage.getItem("locale")) ?? "cs";
export const region = REGIONS[locale];

export function storeLocale(chosen: string) {
  localStorage.setItem("locale", chosen);
}
