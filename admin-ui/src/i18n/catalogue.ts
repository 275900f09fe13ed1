import { locale, LOCALES, region } from "./locale";

/** One text in Czech, English, German, French and Portuguese, in Polyglot's syntax. */
export type Phrase = readonly [cs: string, en: string, de: string, fr: string, pt: string];
/** A key of the catalogue. Only `messages` makes one, so a misspelt key does not compile. */
export type Key = string & { readonly brand: "Key" };
type Phrases = { readonly [name: string]: Phrase | Phrases };
type Keys<T> = { readonly [Name in keyof T]: T[Name] extends Phrase ? Key : Keys<T[Name]> };
type Values = Record<string, string | number | undefined>;

export const catalogue = new Map<string, Phrase>();
const plurals = new Intl.PluralRules(region);
const numbers = new Intl.NumberFormat(region);

/** Adds phrases to the catalogue, and returns their keys in the same shape. */
export function messages<const T extends Phrases>(prefix: string, phrases: T): Keys<T> {
  const keys = Object.entries(phrases).map(([name, phrase]) => {
    const key = `${prefix}.${name}`;
    if (!Array.isArray(phrase)) return [name, messages(key, phrase as Phrases)];
    catalogue.set(key, phrase as unknown as Phrase);
    return [name, key];
  });
  return Object.fromEntries(keys);
}

export function isKey(text: string): text is Key {
  return catalogue.has(text);
}

/** Polyglot itself is too heavy for the driver's page. */
export function t(key: Key, values: Values = {}): string {
  const forms = (catalogue.get(key)?.[LOCALES.indexOf(locale)] ?? key).split(" |||| ");
  const category = plurals.select(Number(values.smart_count ?? 1));
  const form = category === "one" ? forms[0] : category === "few" ? forms[1] : undefined;
  return (form ?? forms.at(-1)!).replace(/%\{(\w+)\}/g, (_, name: string) => {
    const value = values[name] ?? "";
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

export function plural(key: Key, count: number, values: Values = {}) {
  return t(key, { ...values, smart_count: count });
}
