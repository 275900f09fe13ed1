import { del, get, set } from "idb-keyval";
import { Problem } from "../api/problem";

const LONGEST_SIDE = 1600;

/** Shrinks a photo, and keeps it in the browser until it is sent. */
export async function keepPhoto(key: string, file: Blob) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Problem(422, "INVALID", { file: "notAPhoto" });
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const size = { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")!.drawImage(image, 0, 0, size.width, size.height);
  image.close();
  await set(key, await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.75)));
}

export const keptPhoto = (key: string) => get<Blob>(key);
export const forgetPhoto = del;
