import { send, type Options } from "./client";

/** A link cannot carry the token, so the file is fetched first. */
export async function download(path: string, fileName: string, options?: Options) {
  const href = URL.createObjectURL(await (await send(path, options)).blob());
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
