import { useCallback, useEffect, useState } from "react";
import { get, post } from "../api/client";
import { messageOf } from "../api/problem";
import { dismissNotification, ROUTE_CHANGED, useReloadOnNews } from "../ui/notifications";
import { showFailure } from "../ui/toastStore";
import { savedDay, saveDay, withEntry, withHeldReports, type Day } from "./day";
import { legProvider, type Navigator } from "./navigation";
import { outboxOf, type Entry, type Report, type Weighing } from "./outbox";
import { RETRY_MS, senderOf } from "./sender";

// Times also move without a report of the driver's own.
const TIMES_REFRESH_MS = 120_000;

export type Ticket = { weighing: Weighing; unloadedIds: number[]; photo?: Blob };

/** The driver's day: the last route that the server gave, with the reports that it has not had yet. */
export function useRoute(userId: number, navigator: Navigator) {
  const [outbox] = useState(() => outboxOf(userId));
  const [entries, setEntries] = useState(outbox.entries);
  const [day, setDay] = useState(() => savedDay(userId));
  const [failure, setFailure] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const [loads] = useState(loadCounter);
  const [sender] = useState(() =>
    senderOf(outbox, (taken) => {
      if (taken) {
        // A route that was asked for before this report would show its stop as open.
        loads.outdate();
        setDay((known) => known && withEntry(known, taken));
      }
      setEntries(outbox.entries());
    }),
  );
  const waiting = entries.filter((entry) => !entry.refusal);
  const showEntries = useCallback(() => setEntries(outbox.entries()), [outbox]);

  const load = useCallback(async () => {
    const isLatest = loads.begin();
    try {
      const loaded = await get<Day>("routes/day", { provider: legProvider(navigator) });
      if (!isLatest()) return;
      setDay(withHeldReports(loaded));
      setFailure(undefined);
    } catch (error) {
      if (isLatest()) setFailure(messageOf(error));
    }
  }, [loads, navigator]);

  // Another tab may have sent some.
  const send = useCallback(() => sender.send().then(showEntries), [sender, showEntries]);
  const reload = useCallback(() => send().then(load), [send, load]);
  const retry = useCallback(() => {
    sender.endPauses();
    void reload();
  }, [sender, reload]);
  useReloadOnNews(reload);
  useEffect(() => day && saveDay(userId, day), [userId, day]);
  useEffect(() => {
    const listeners = new AbortController();
    const whenVisible = () => document.hidden || retry();
    whenVisible();
    document.addEventListener("visibilitychange", whenVisible, { signal: listeners.signal });
    addEventListener("online", retry, { signal: listeners.signal });
    return () => listeners.abort();
  }, [retry]);

  useEffect(() => {
    const timer = setInterval(() => document.hidden || void reload(), TIMES_REFRESH_MS);
    return () => clearInterval(timer);
  }, [reload]);

  const isBehind = waiting.length > 0 || failure !== undefined;
  useEffect(() => {
    if (!isBehind) return;
    const timer = setInterval(
      () => send().then(() => void ((loads.isOutdated() || failure) && load())),
      RETRY_MS,
    );
    return () => clearInterval(timer);
  }, [isBehind, failure, loads, send, load]);

  function queued() {
    showEntries();
    void reload();
  }

  return {
    day: day && waiting.reduce(withEntry, day),
    entries,
    waitingCount: waiting.length,
    reasonOf: sender.reasonOf,
    failure,
    isBusy,
    retry,
    discard(entry: Entry) {
      outbox.remove(entry);
      queued();
    },
    async regenerate() {
      setBusy(true);
      try {
        await send();
        await post("routes/generate");
        dismissNotification(ROUTE_CHANGED);
        await load();
      } catch (error) {
        showFailure(messageOf(error));
      }
      setBusy(false);
    },
    report(place: string, reports: Report[]) {
      for (const report of reports) void outbox.add(place, report).then(showEntries);
      queued();
    },
    weigh(site: string, tickets: Ticket[]) {
      for (const { weighing, unloadedIds, photo } of tickets)
        void outbox.addWeighing(site, weighing, unloadedIds, photo).then(showEntries);
      queued();
    },
  };
}

/** Only the answer to the latest request for the day may be shown, and none from before a report arrived. */
function loadCounter() {
  let latest = 0;
  let asked = 0;
  return {
    begin() {
      const own = (asked = ++latest);
      return () => own === latest;
    },
    outdate: () => void latest++,
    isOutdated: () => asked < latest,
  };
}
