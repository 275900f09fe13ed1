import { messages, type Key } from "../../i18n/catalogue";

/** Like `messages`, from Czech and English alone. English stands in for the other three languages. */
export function bilingual<Name extends string>(
  prefix: string,
  phrases: Record<Name, [cs: string, en: string]>,
) {
  const entries = Object.entries<[string, string]>(phrases).map(([name, [cs, en]]) => [
    name,
    [cs, en, en, en, en],
  ]);
  return messages(`samples.${prefix}`, Object.fromEntries(entries)) as Record<Name, Key>;
}
