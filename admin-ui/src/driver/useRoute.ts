import { useCallback, useEffect, useRef, useState } from "react";
import { get, newIdempotencyKey, post } from "../api/client";
import { now } from "../api/installation";
import { messageOf } from "../api/problem";
import type { Api } from "../api/types";
import { dismissNotification, ROUTE_CHANGED, useReloadOnNews } from "../ui/notifications";
import { showFailure } from "../ui/toastStore";

export type Report = { id: number; state: "done" | "failed" | "planned" } & Record<string, unknown>;
interface Day {
  route: Api["Route"];
  directions: Api["Directions"];
}

export function useRoute() {
  const [day, setDay] = useState<Day>();
  const [failure, setFailure] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const latestLoad = useRef(0);

  const reload = useCallback(async () => {
    const load = ++latestLoad.current;
    try {
      // Asking for directions first makes the route if there is none.
      const directions = await get<Api["Directions"]>("pickups/directionsUrl");
      const route = await get<Api["Route"]>("routes/current");
      if (load !== latestLoad.current) return;
      setDay({ route, directions });
      setFailure(undefined);
    } catch (error) {
      setFailure(messageOf(error));
    }
  }, []);

  useReloadOnNews(reload);
  useEffect(() => {
    const whenVisible = () => document.hidden || reload();
    whenVisible();
    document.addEventListener("visibilitychange", whenVisible);
    return () => document.removeEventListener("visibilitychange", whenVisible);
  }, [reload]);

  async function act(action: () => Promise<unknown>) {
    setBusy(true);
    // The second tap of a double tap must not finish the next stop.
    const pause = new Promise((resume) => setTimeout(resume, 500));
    try {
      await action();
    } catch (error) {
      showFailure(messageOf(error));
    }
    await Promise.all([reload(), pause]);
    setBusy(false);
  }

  return {
    day,
    failure,
    isBusy,
    reload,
    regenerate: () => act(() => post("routes/generate").then(() => dismissNotification(ROUTE_CHANGED))),
    report: (reports: Report[]) =>
      act(async () => {
        for (const { id, ...report } of reports) {
          // One refusal, as of undoing someone else's report, must not stop the rest.
          await post(`pickups/${id}/states`, { ...report, at: now().toISOString() }, newIdempotencyKey()).catch(
            (error) => showFailure(messageOf(error)),
          );
        }
      }),
  };
}
