import { Problem } from "./problem";
import { accessToken } from "./session";
import type { Api } from "./types";

interface Options {
  signal: AbortSignal;
  onProgress(share: number): void;
}

/**
 * Sends a file that takes minutes, whose progress fetch cannot tell. It does not renew the login,
 * so another call must come just before it. Gives nothing if it is stopped.
 */
export function upload<T>(path: string, file: File, { signal, onProgress }: Options) {
  return new Promise<T | undefined>((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open("POST", `/api/${path}?${new URLSearchParams({ name: file.name })}`);
    call.setRequestHeader("Authorization", `Bearer ${accessToken()}`);
    call.responseType = "json";
    call.upload.onprogress = ({ loaded }) => onProgress(loaded / file.size);
    call.onabort = () => resolve(undefined);
    call.onerror = () => reject(new Problem(0, "OFFLINE"));
    call.onload = () => {
      if (call.status < 300) return resolve(call.response as T);
      const problem = call.response as Api["Problem"] | null;
      // A proxy refuses a large body in words of its own.
      const otherwise = call.status === 413 ? "REQUEST_ENTITY_TOO_LARGE" : "OFFLINE";
      reject(new Problem(call.status, problem?.code ?? otherwise, problem?.errors));
    };
    signal.addEventListener("abort", () => call.abort());
    call.send(file);
  });
}
