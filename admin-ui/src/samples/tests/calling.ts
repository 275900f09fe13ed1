import { fetchFrom } from "../server/fetch";
import { freshRecords, type Records } from "../server/records";

export let records: Records;
let sampleFetch: ReturnType<typeof fetchFrom>;

export function startAfresh() {
  records = freshRecords();
  sampleFetch = fetchFrom(records);
}

/** Makes a call written as "GET /path". */
export async function call(line: string, body?: unknown) {
  const [method, address] = line.split(" ");
  const response = await sampleFetch(address!, { method, body: JSON.stringify(body) });
  return { status: response.status, body: await response.json() };
}

export const get = async (address: string) => (await call(`GET ${address}`)).body;
export const idsOf = (rows: { id: number }[]) => rows.map(({ id }) => id);
