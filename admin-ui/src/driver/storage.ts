/** localStorage that never throws. What the phone will not store lasts in memory while the page is open. */

const unsaved = new Map<string, string | null>();

function orElse<T>(attempt: () => T, fallback: T) {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}

export const read = (key: string) =>
  unsaved.has(key) ? unsaved.get(key)! : orElse(() => localStorage.getItem(key), null);

export const readJson = <T>(key: string) =>
  orElse<T | null>(() => JSON.parse(read(key) ?? "null"), null);

/** Null removes. */
export function write(key: string, value: string | null) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export const isSaved = (key: string) => !unsaved.has(key);

export function keysFrom(prefix: string) {
  const keys = new Set([...orElse(() => Object.keys(localStorage), []), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix) && unsaved.get(key) !== null).sort();
}
