import { Problem } from "./problem";
import { accessToken, clearSession, refreshToken, storedUser, storeSession } from "./session";
import type { Api } from "./types";
import { asWrite } from "./writes";

export type Query = Record<string, unknown>;
export interface Options {
  method?: string;
  query?: Query;
  body?: unknown;
  idempotencyKey?: string;
  signal?: AbortSignal | null;
}

const WITHOUT_LOGIN = /^(auth\/(login|refresh|password|setup|forgotten|totpOffer)|installation)$/;
const RENEWAL_TIMEOUT_MS = 20_000;
let renewing: Promise<void> | undefined;

/** Calls the API, renewing the tokens if they have expired. A refusal is thrown as a Problem. */
export async function send(path: string, options: Options = {}): Promise<Response> {
  const token = accessToken();
  const userId = storedUser()?.id;
  let response = await attempt(path, options);
  if (response.status === 401 && !WITHOUT_LOGIN.test(path)) {
    // Another call or tab may have renewed them meanwhile.
    if (accessToken() === token) await renewTokens();
    // What one person sent must not be repeated under another's login.
    if (!userId || storedUser()?.id === userId) response = await attempt(path, options);
  }
  if (response.ok) return response;
  // The screen offers only what is allowed, so the user's rights have probably changed.
  if (response.status === 403 && userId && !WITHOUT_LOGIN.test(path))
    renewTokens().catch(() => undefined);
  const problem: Partial<Api["Problem"]> = await response.json().catch(() => ({}));
  throw new Problem(response.status, problem.code ?? "OFFLINE", problem.errors);
}

export async function request<T>(path: string, options?: Options): Promise<T> {
  return (await send(path, options)).json();
}

export const get = <T>(path: string, query?: Query) => request<T>(path, { query });
export const post = <T>(path: string, body: unknown = {}, idempotencyKey?: string) =>
  request<T>(path, { method: "POST", body, idempotencyKey });
export const put = <T>(path: string, body: unknown) => request<T>(path, { method: "PUT", body });

export async function getPage<T>(path: string, query: Query) {
  const response = await send(path, { query });
  const total = Number(response.headers.get("Content-Range")?.split("/")[1]);
  return { rows: (await response.json()) as T[], total };
}

/** Only the server's refusal ends a login. A lost answer or a busy server does not. */
export function renewTokens(): Promise<void> {
  const token = refreshToken();
  // Every call waits for this one, so it must not hang on a weak signal.
  const ask = () =>
    request<Api["Session"]>("auth/refresh", {
      method: "POST",
      body: { refreshToken: token ?? "" },
      signal: AbortSignal.timeout(RENEWAL_TIMEOUT_MS),
    });
  renewing ??= ask()
    .catch((error: Problem) => (error.status === 0 ? ask() : Promise.reject(error)))
    .then((session) => {
      if (refreshToken() === token) storeSession(session);
    })
    .catch((error: unknown) => {
      if (!(error instanceof Problem) || error.status !== 401) throw error;
      if (refreshToken() !== token) return;
      clearSession();
      location.reload();
      throw new Problem(401, "UNAUTHORIZED");
    })
    .finally(() => (renewing = undefined));
  return renewing;
}

/** The server answers with a new login, in place of all earlier ones. Gives any new recovery codes. */
export async function changeCredentials(call: "changePassword" | "totp", body: object) {
  const session = await post<Api["Session"]>(`auth/${call}`, body);
  storeSession(session);
  return session.recoveryCodes as string[] | undefined;
}

export async function logOut() {
  // On a weak signal the call may hang, and whoever walks away must not stay logged in.
  await Promise.race([
    post("auth/logout").catch(() => undefined),
    new Promise((done) => setTimeout(done, 3000)),
  ]);
  clearSession();
  location.assign("/login");
}

export function newIdempotencyKey() {
  // randomUUID is missing on pages served over plain HTTP.
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

async function attempt(
  path: string,
  { method, query = {}, body, idempotencyKey, signal }: Options,
) {
  const parameters = Object.entries(query)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]);
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = new Headers(isJson ? { "Content-Type": "application/json" } : {});
  if (accessToken()) headers.set("Authorization", `Bearer ${accessToken()}`);
  if (idempotencyKey) headers.set("Idempotency-Key", idempotencyKey);
  const url = `/api/${path}${parameters.length ? `?${new URLSearchParams(parameters)}` : ""}`;
  try {
    const answer = fetch(url, {
      method,
      headers,
      signal,
      body: isJson ? JSON.stringify(body) : (body as Blob),
    });
    return await (method && method !== "GET" ? asWrite(answer) : answer);
  } catch (error) {
    throw signal?.aborted && signal.reason?.name !== "TimeoutError"
      ? error
      : new Problem(0, "OFFLINE");
  }
}
