import polyglotI18nProvider from "ra-i18n-polyglot";
import english from "ra-language-english";
import type { I18nProvider } from "react-admin";
import { isKey, t } from "../i18n/catalogue";
import { locale } from "../i18n/locale";

const fallback = polyglotI18nProvider(() => english, locale, [], { allowMissing: true });

export const i18nProvider: I18nProvider = {
  ...fallback,
  translate: (key, options) => (isKey(key) ? t(key, options) : fallback.translate(key, options)),
};
