import { createStore, del, get, set, type UseStore } from "idb-keyval";
import { Problem } from "../api/problem";

const LONGEST_SIDE = 1600;
const GIVE_UP_AFTER_MS = 10_000;

let store: UseStore | undefined;

/** After the page was in the background, iOS may break the connection or leave it hanging. A new one often works. */
async function inDatabase<T>(act: (store: UseStore) => Promise<T>) {
  try {
    store ??= createStore("keyval-store", "keyval");
    return await Promise.race([
      act(store),
      new Promise<never>((_, fail) => setTimeout(fail, GIVE_UP_AFTER_MS)),
    ]);
  } catch {
    store = undefined;
    throw new Problem(0, "STORAGE");
  }
}

export const save = (key: string, photo: Blob) => inDatabase((store) => set(key, photo, store));
export const load = (key: string) => inDatabase((store) => get<Blob>(key, store));
export const remove = (key: string) => inDatabase((store) => del(key, store));

export async function shrink(file: Blob) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const size = { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")!.drawImage(image, 0, 0, size.width, size.height);
  image.close();
  return (
    (await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.75))) ??
    file
  );
}
