/** Sends the outbox in order. An entry that fails steps aside, and holds up only later reports on its own pickup. */

import { request } from "../api/client";
import { messageOf, Problem } from "../api/problem";
import { storedUser } from "../api/session";
import { t } from "../i18n/catalogue";
import type { Entry, Outbox } from "./outbox";
import { keptPhoto } from "./photos";

export const RETRY_MS = 5000;
const LONGEST_PAUSE_MS = 60_000;
const GIVE_UP_AFTER_MS = { report: 20_000, photo: 120_000 };

interface Setback {
  count: number;
  retryAt: number;
  reason?: string;
}

/** No answer came, or it was not ASO's. */
const isUnanswered = (error: unknown) => !(error instanceof Problem) || error.code === "OFFLINE";

function isRefusal(error: unknown): error is Problem {
  const { status } = error as Problem;
  return !isUnanswered(error) && status >= 400 && status < 500 && ![401, 408, 429].includes(status);
}

/** Whether every other entry would fail too. Silence may be this entry's alone, so the server is asked for a sign. */
async function concernsAll(error: unknown) {
  if (!isUnanswered(error)) return [401, 429].includes((error as Problem).status);
  const sign = request("installation", { signal: AbortSignal.timeout(GIVE_UP_AFTER_MS.report) });
  return sign.then(() => false, isUnanswered);
}

async function callFor({ report, weighing, isReported, photoKey }: Entry) {
  if (isReported)
    return [report ? "photos" : "weighingPhotos", await keptPhoto(photoKey!)] as const;
  if (!report) return ["weighings", weighing] as const;
  if (report.exception) return ["binExceptions/note", report.exception] as const;
  const { id, collectedUnits, ...told } = report;
  if (collectedUnits === undefined) return [`pickups/${id}/states`, told] as const;
  return ["routes/collect", { pickupId: id, collectedUnits, at: told.at }] as const;
}

/** `onChange` is given the entry if the server has just taken its report or weighing. */
export function senderOf(outbox: Outbox, onChange: (taken?: Entry) => void) {
  const setbacks = new Map<string, Setback>();

  async function deliver(entry: Entry) {
    const [path, body] = await callFor(entry);
    if (storedUser()?.id !== outbox.userId) throw new Problem(401, "UNAUTHORIZED");
    const signal = AbortSignal.timeout(GIVE_UP_AFTER_MS[entry.isReported ? "photo" : "report"]);
    const { report, photoOf } = entry;
    const owner = report ? { pickupId: report.id, at: photoOf } : { weighingId: photoOf };
    const query = entry.isReported ? owner : {};
    const stored = await request<{ id: number }>(path, {
      method: "POST",
      query,
      body,
      idempotencyKey: entry.key,
      signal,
    });
    if (entry.photoKey && !entry.isReported)
      outbox.update({ ...entry, isReported: true, photoOf: report ? report.at : stored.id });
    else outbox.remove(entry);
  }

  function setAside({ key }: Entry, error: unknown) {
    const count = setbacks.get(key)?.count ?? 0;
    // One lost answer is usual on the road, and not worth the driver's attention.
    const reason = count || !isUnanswered(error) ? messageOf(error) : undefined;
    setbacks.set(key, {
      count: count + 1,
      retryAt: Date.now() + Math.min(count * RETRY_MS, LONGEST_PAUSE_MS),
      reason,
    });
  }

  /** Tells whether it is worth going on to the next entry. */
  async function attempt(entry: Entry) {
    try {
      await deliver(entry);
    } catch (error) {
      if (isRefusal(error)) {
        outbox.update({
          ...entry,
          refusal: error.errors.number === "taken" ? t("driver.numberUsed") : error.message,
        });
      } else if (await concernsAll(error)) return false;
      else setAside(entry, error);
      onChange();
      return true;
    }
    setbacks.delete(entry.key);
    onChange(entry.isReported ? undefined : entry);
    return true;
  }

  function nextOf(waiting: Entry[], tried: Set<string>) {
    // An undo must not overtake the report that it undoes.
    const isFirstOfPickup = (entry: Entry) =>
      entry.isReported ||
      !entry.report ||
      entry === waiting.find(({ report }) => report?.id === entry.report!.id);
    const ready = waiting.filter((entry) => !tried.has(entry.key) && isFirstOfPickup(entry));
    const untroubled = ready.find(({ key }) => !setbacks.has(key));
    return untroubled ?? ready.find(({ key }) => setbacks.get(key)!.retryAt <= Date.now());
  }

  /** Tries each of its entries once. Asked while it is at work, it gives the round that is under way. */
  function lane(carries: (entry: Entry) => unknown) {
    let round: Promise<void> | undefined;
    async function run() {
      const tried = new Set<string>();
      const waiting = () => outbox.entries().filter((entry) => !entry.refusal && carries(entry));
      for (let entry; (entry = nextOf(waiting(), tried)) && (await attempt(entry));)
        tried.add(entry.key);
    }
    return () => (round ??= run().finally(() => (round = undefined)));
  }

  const sendReports = lane((entry) => !entry.isReported);
  const sendPhotos = lane((entry) => entry.isReported);

  return {
    /** Ends with the reports and tickets. Photos can take minutes, so they follow by themselves. */
    async send() {
      await sendReports();
      void sendPhotos();
    },
    /** Why an entry does not go, though others do. */
    reasonOf: ({ key }: Entry) => setbacks.get(key)?.reason,
    endPauses: () => setbacks.forEach((setback) => (setback.retryAt = 0)),
  };
}
