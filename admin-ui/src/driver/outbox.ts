import { newIdempotencyKey, request } from "../api/client";
import { installation, now, today } from "../api/installation";
import { Problem } from "../api/problem";
import { storedUser } from "../api/session";
import { forgetPhoto, keepPhoto, keptPhoto } from "./photos";

export type Report = { id: number; state: "done" | "failed" | "planned"; quantity?: string; photo?: Blob } & Record<
  string,
  unknown
>;

export type Weighing = { depotId: number; wasteCode: string; netKg: string; number: string };
export interface Entry {
  /** Its name in the browser's storage, and its Idempotency-Key. Names sort in the order of reporting. */
  key: string;
  place: string;
  /** It has one of these two. */
  report?: Report;
  weighing?: Weighing;
  photoKey?: string;
  /** The server has the report, and only its photo is left. */
  isReported?: boolean;
  refusal?: string;
}

const GIVE_UP_AFTER_MS = { report: 20_000, photo: 120_000 };

/** Whether it was ASO that refused, and for good. */
function isFinal(error: unknown): error is Problem {
  if (!(error instanceof Problem) || error.code === "OFFLINE") return false;
  return error.status < 500 && ![401, 408, 429].includes(error.status);
}

/** One driver's unsent reports. Each is stored by itself, so that two tabs cannot overwrite each other's. */
export function outboxOf(userId: number) {
  const prefix = `outbox:${userId}:`;
  const keys = () =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .sort();
  const entries = (): Entry[] => keys().flatMap((key) => JSON.parse(localStorage.getItem(key) ?? "[]"));
  const store = (entry: Entry) => localStorage.setItem(entry.key, JSON.stringify(entry));
  let isSending = false;

  function remove({ key, photoKey }: Entry) {
    localStorage.removeItem(key);
    if (photoKey) void forgetPhoto(photoKey);
  }

  async function add(place: string, { photo, ...report }: Report) {
    const photoKey = photo && `${prefix}${newIdempotencyKey()}`;
    if (photoKey) await keepPhoto(photoKey, photo);
    append({ place, photoKey, report: { ...report, at: now().toISOString() } });
  }

  function addWeighing(place: string, ticket: Weighing) {
    const time = now().toLocaleTimeString("en-GB", { timeZone: installation.timezone }).slice(0, 5);
    const weighing = { ...ticket, date: today(), time };
    append({ place, weighing });
  }

  function append(entry: Omit<Entry, "key">) {
    const number = parseInt(keys().at(-1)?.slice(prefix.length) ?? "0", 10) + 1;
    store({ ...entry, key: `${prefix}${String(number).padStart(8, "0")}:${newIdempotencyKey()}` });
  }

  async function deliver(entry: Entry) {
    const { id, ...report } = entry.report ?? {};
    const body = entry.isReported ? await keptPhoto(entry.photoKey!) : (entry.weighing ?? report);
    if (storedUser()?.id !== userId) throw new Problem(401, "UNAUTHORIZED");
    const signal = AbortSignal.timeout(GIVE_UP_AFTER_MS[entry.isReported ? "photo" : "report"]);
    const path = entry.isReported ? `photos?pickupId=${id}` : id ? `pickups/${id}/states` : "weighings";
    await request(path, { method: "POST", body, idempotencyKey: entry.key, signal });
    if (entry.photoKey && !entry.isReported) store({ ...entry, isReported: true });
    else remove(entry);
  }

  /** Sends in order until nothing waits or the connection fails. Tells whether the server answered any. */
  async function send(onAnswer: (entry: Entry) => void) {
    if (isSending) return false;
    isSending = true;
    let hasAnswered = false;
    for (let entry; (entry = entries().find(({ refusal }) => !refusal));) {
      try {
        await deliver(entry);
      } catch (error) {
        if (!isFinal(error)) break;
        entry.refusal = error.message;
        store(entry);
      }
      hasAnswered = true;
      onAnswer(entry);
    }
    isSending = false;
    return hasAnswered;
  }

  return { entries, add, addWeighing, remove, send };
}
