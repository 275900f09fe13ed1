import { useCallback, useEffect, useRef, useState } from "react";
import { get, post } from "../api/client";
import { messageOf } from "../api/problem";
import { dismissNotification, ROUTE_CHANGED, useReloadOnNews } from "../ui/notifications";
import { showFailure } from "../ui/toastStore";
import { savedDay, saveDay, withEntry, type Day } from "./day";
import { legProvider, type Navigator } from "./navigation";
import { outboxOf, type Entry, type Report, type Weighing } from "./outbox";

const RETRY_MS = 5000;

/** The driver's day: the last route that the server gave, with the reports that it has not had yet. */
export function useRoute(userId: number, navigator: Navigator) {
  const [outbox] = useState(() => outboxOf(userId));
  const [entries, setEntries] = useState(outbox.entries);
  const [day, setDay] = useState(() => savedDay(userId));
  const [failure, setFailure] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const latestLoad = useRef(0);
  const waiting = entries.filter((entry) => !entry.refusal);

  const load = useCallback(async () => {
    const number = ++latestLoad.current;
    try {
      const loaded = await get<Day>("routes/day", { provider: legProvider(navigator) });
      if (number !== latestLoad.current) return;
      setDay(loaded);
      setFailure(undefined);
    } catch (error) {
      if (number === latestLoad.current) setFailure(messageOf(error));
    }
  }, [navigator]);

  const send = useCallback(async () => {
    const hasAnswered = await outbox.send((entry) => {
      // A route that was asked for before this report would show its stop as open.
      latestLoad.current++;
      if (!entry.refusal) setDay((known) => known && withEntry(known, entry));
      setEntries(outbox.entries());
    });
    setEntries(outbox.entries());
    return hasAnswered;
  }, [outbox]);

  const reload = useCallback(() => send().then(load), [send, load]);
  useReloadOnNews(reload);
  useEffect(() => day && saveDay(userId, day), [userId, day]);
  useEffect(() => {
    const listeners = new AbortController();
    const whenVisible = () => document.hidden || reload();
    whenVisible();
    document.addEventListener("visibilitychange", whenVisible, { signal: listeners.signal });
    addEventListener("online", reload, { signal: listeners.signal });
    return () => listeners.abort();
  }, [reload]);

  const isBehind = waiting.length > 0 || failure !== undefined;
  useEffect(() => {
    if (!isBehind) return;
    const timer = setInterval(() => send().then((hasAnswered) => void ((hasAnswered || failure) && load())), RETRY_MS);
    return () => clearInterval(timer);
  }, [isBehind, failure, send, load]);

  async function act(action: () => unknown) {
    setBusy(true);
    // The second tap of a double tap must not finish the next stop.
    const pause = new Promise((resume) => setTimeout(resume, 500));
    try {
      await action();
    } catch (error) {
      showFailure(messageOf(error));
    }
    await pause;
    setBusy(false);
  }

  const queue = <T>(items: T[], add: (item: T) => unknown) =>
    act(async () => {
      try {
        for (const item of items) await add(item);
      } finally {
        setEntries(outbox.entries());
        void reload();
      }
    });

  return {
    day: day && waiting.reduce(withEntry, day),
    waitingCount: waiting.length,
    refused: entries.filter((entry) => entry.refusal),
    failure,
    isBusy,
    reload,
    dismiss(entry: Entry) {
      outbox.remove(entry);
      setEntries(outbox.entries());
    },
    regenerate: () =>
      act(async () => {
        await send();
        await post("routes/generate");
        dismissNotification(ROUTE_CHANGED);
        await load();
      }),
    report: (place: string, reports: Report[]) => queue(reports, (report) => outbox.add(place, report)),
    weigh: (site: string, tickets: Weighing[]) => queue(tickets, (ticket) => outbox.addWeighing(site, ticket)),
  };
}
