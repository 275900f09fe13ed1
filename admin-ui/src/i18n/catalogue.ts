import type { Group, Key, NameIn } from "./keys";
import { region } from "./locale";

export type { Group, Key, NameIn };
export type Phrases = { [name: string]: string | Phrases };
type Values = Record<string, string | number | undefined>;

const texts = new Map<string, string>();
const plurals = new Intl.PluralRules(region);
const numbers = new Intl.NumberFormat(region);

/** Each text with its key. */
export function flatten(phrases: Phrases, prefix = ""): [key: string, text: string][] {
  return Object.entries(phrases).flatMap(([name, value]) =>
    typeof value === "string" ? [[prefix + name, value]] : flatten(value, `${prefix}${name}.`),
  );
}

export function addPhrases(parts: Phrases[]) {
  for (const part of parts) {
    for (const [key, text] of flatten(part)) texts.set(key, text);
  }
}

/** A page's code and its phrases download side by side, and the code runs first. */
function loadedTexts() {
  if (!texts.size) throw new Error("Phrases cannot be read at the top level of a module.");
  return texts;
}

export function isKey(text: string): text is Key {
  return loadedTexts().has(text);
}

/** The keys of a group by name, in the catalogue's order. */
export function keysIn<Parent extends Group>(group: Parent) {
  const keys = [...loadedTexts().keys()].filter((key) => key.startsWith(`${group}.`));
  const byName = Object.fromEntries(keys.map((key) => [key.slice(group.length + 1), key]));
  return byName as Record<NameIn<Parent>, Key>;
}

/** Polyglot itself is too heavy for the driver's page. */
export function t(key: Key, values: Values = {}): string {
  const forms = (loadedTexts().get(key) ?? key).split(" |||| ");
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
