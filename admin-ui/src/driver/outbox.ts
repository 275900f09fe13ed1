import { newIdempotencyKey } from "../api/client";
import { installation, now, today } from "../api/installation";
import { t } from "../i18n/catalogue";
import type { BinException } from "./day";
import { forgetPhoto, isPhotoSaved, keepPhoto } from "./photos";
import { isSaved, keysFrom, read, readJson, write } from "./storage";

export type Report = {
  id: number;
  state: "done" | "failed" | "planned";
  quantity?: string;
  /** With this, it ticks off a load before the pickup's last, or takes that back. The pickup stays open. */
  collectedUnits?: number;
  /** With this, it only tells of bins left at one house. The pickup stays as it is. */
  exception?: BinException;
  skipNumber?: string;
  photo?: Blob;
} & Record<string, unknown>;

export type Weighing = {
  depotId: number;
  wasteCode: string | null;
  netKg: string | null;
  number: string;
  /** A skip has a ticket of its own. Other loads are found by the server. */
  pickupIds?: number[];
};

/** Phones still hold entries that earlier versions wrote, so a field may be added, but never changed. */
export interface Entry {
  /** Its name in the browser's storage, and its Idempotency-Key. Names sort in the order of reporting. */
  key: string;
  place: string;
  /** It has one of these two. */
  report?: Report;
  weighing?: Weighing;
  /** The pickups that were aboard at that weighing. */
  unloadedIds?: number[];
  photoKey?: string;
  /** The server has the report or the ticket, and only its photo is left. */
  isReported?: boolean;
  /** The time by which the server finds that report, though later ones may have overtaken the photo. Of a ticket, its id. */
  photoOf?: unknown;
  refusal?: string;
}

export type Outbox = ReturnType<typeof outboxOf>;

/** Whether it would outlast the page. */
export const isSafe = ({ key, photoKey }: Entry) =>
  isSaved(key) && (!photoKey || isPhotoSaved(photoKey));

/** One driver's unsent reports. Each is stored by itself, so that two tabs cannot overwrite each other's. */
export function outboxOf(userId: number) {
  const prefix = `outbox:${userId}:`;
  const entries = () =>
    keysFrom(prefix).map(
      (key) => readJson<Entry>(key) ?? { key, place: "?", refusal: t("problems.LOST") },
    );

  function append(entry: Omit<Entry, "key">) {
    const number = parseInt(keysFrom(prefix).at(-1)?.slice(prefix.length) ?? "0", 10) + 1;
    const key = `${prefix}${String(number).padStart(8, "0")}:${newIdempotencyKey()}`;
    write(key, JSON.stringify({ ...entry, key }));
  }

  /** The report is queued at once. Only its photo takes until the promise ends. */
  async function add(place: string, { photo, ...report }: Report) {
    const photoKey = photo && `${prefix}${newIdempotencyKey()}`;
    append({ place, photoKey, report: { ...report, at: now().toISOString() } });
    if (photoKey) await keepPhoto(photoKey, photo);
  }

  async function addWeighing(place: string, ticket: Weighing, unloadedIds: number[], photo?: Blob) {
    const time = now().toLocaleTimeString("en-GB", { timeZone: installation.timezone }).slice(0, 5);
    const weighing = { ...ticket, date: today(), time };
    const photoKey = photo && `${prefix}${newIdempotencyKey()}`;
    append({ place, weighing, unloadedIds, photoKey });
    if (photoKey) await keepPhoto(photoKey, photo);
  }

  function update(entry: Entry) {
    // Another tab may have finished it meanwhile, or the driver discarded it.
    if (read(entry.key)) write(entry.key, JSON.stringify(entry));
  }

  function remove({ key, photoKey }: Entry) {
    write(key, null);
    if (photoKey) forgetPhoto(photoKey);
  }

  return { userId, entries, add, addWeighing, update, remove };
}
