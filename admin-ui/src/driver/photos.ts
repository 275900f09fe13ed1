import { Problem } from "../api/problem";

// A photo stays here until IndexedDB has it, which may be never.
const inMemory = new Map<string, Promise<Blob>>();
const unsaved = new Set<string>();
// One photo of a problem belongs to every pickup of its stop.
const shrunk = new WeakMap<Blob, Promise<Blob>>();

export const photoStore = () => import("./photoStore");

/** Keeps a photo until it is sent, and never fails. One that the phone cannot shrink is left for the server to judge. */
export async function keepPhoto(key: string, file: Blob) {
  const shrinking = () => photoStore().then(({ shrink }) => shrink(file));
  const photo = shrunk.get(file) ?? shrinking().catch(() => file);
  shrunk.set(file, photo);
  inMemory.set(key, photo);
  try {
    await (await photoStore()).save(key, await photo);
    // With a good signal it was sent before it was stored.
    if (!inMemory.delete(key)) forgetPhoto(key);
  } catch {
    unsaved.add(key);
  }
}

export const isPhotoSaved = (key: string) => !unsaved.has(key);

export async function keptPhoto(key: string) {
  const photo = await (inMemory.get(key) ?? (await photoStore()).load(key));
  if (!photo) throw new Problem(410, "LOST");
  return photo;
}

export function forgetPhoto(key: string) {
  inMemory.delete(key);
  photoStore()
    .then(({ remove }) => remove(key))
    .catch(() => undefined);
}
