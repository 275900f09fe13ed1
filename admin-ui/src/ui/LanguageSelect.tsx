import { put } from "../api/client";
import { storedUser } from "../api/session";
import { t } from "../i18n/catalogue";
import { languageName, locale, LOCALES, storeLocale } from "../i18n/locale";

export async function changeLanguage(chosen: string) {
  const user = storedUser();
  // Without a connection the choice still holds on this device.
  if (user) await put(`users/${user.id}`, { locale: chosen }).catch(() => undefined);
  storeLocale(chosen);
  location.reload();
}

export function LanguageSelect({
  onChoose = changeLanguage,
}: {
  onChoose?(chosen: string): unknown;
}) {
  return (
    <label className="field">
      {t("common.language")}
      <select defaultValue={locale} onChange={(event) => onChoose(event.target.value)}>
        {LOCALES.map((each) => (
          <option key={each} value={each} lang={each}>
            {languageName(each)}
          </option>
        ))}
      </select>
    </label>
  );
}
