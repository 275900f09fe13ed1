import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Problem } from "../../api/problem";
import { fetchFrom } from "./fetch";
import { freshRecords } from "./records";

type Query = Record<string, string | number>;

/** A screen writes here directly where the template has no call for saving. */
export const records = freshRecords();
const sampleFetch = fetchFrom(records);

export function send(method: string, path: string, query: Query = {}, body?: unknown) {
  const parameters = new URLSearchParams(query as Record<string, string>);
  return sampleFetch(`${path}?${parameters}`, { method, body: JSON.stringify(body) });
}

async function call<T>(...request: Parameters<typeof send>): Promise<T> {
  const response = await send(...request);
  if (!response.ok)
    throw new Problem(response.status, response.status === 404 ? "NOT_FOUND" : "SERVER_ERROR");
  return response.json();
}

export const get = <T>(path: string, query?: Query) => call<T>("GET", path, query);
export const post = <T>(path: string, body: unknown) => call<T>("POST", path, {}, body);
export const discard = (path: string, query?: Query) => call("DELETE", path, query);

export function useSample<T>(path: string, query?: Query) {
  return useQuery({
    queryKey: [path, query],
    queryFn: () => get<T>(path, query),
    placeholderData: keepPreviousData,
  });
}
