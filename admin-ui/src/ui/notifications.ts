import { useEffect, useSyncExternalStore } from "react";
import { today } from "../api/installation";
import { openSocket, type Message } from "../api/socket";
import { t } from "../i18n/catalogue";
import { dotted, formatLongDay } from "../i18n/format";
import { currentToasts, dismissToast, showToast, watchToasts } from "./toastStore";

export const ROUTE_CHANGED = 0;
const EXPRESS_ORDERED = 1;
const TRUCK_FULL = 2;
const EXPRESS_SETTLED = 3;
const SKIP_REQUESTED = 4;

const news = new EventTarget();

export const dismissNotification = (code: number) => dismissToast(`code ${code}`);

export const useIsNotified = (code: number) =>
  useSyncExternalStore(watchToasts, currentToasts).some(({ id }) => id === `code ${code}`);

function show({ code, date = today(), fullname, skipHireId, skipAction, place }: Message) {
  const notice = { kind: "notice", title: t("notifications.title") } as const;
  if (code === ROUTE_CHANGED && date !== today()) {
    // It asks nothing of the driver now, so it passes. Word of a day that is over is dropped.
    const words = t("notifications.laterRoute", { day: formatLongDay(date) });
    if (date > today())
      showToast({ ...notice, id: "later route", text: words, closeAfterMs: 10_000 });
  } else if (code === ROUTE_CHANGED || code === EXPRESS_ORDERED) {
    showToast({ ...notice, id: `code ${code}`, text: t(`notifications.${code}`) });
  } else if (code === EXPRESS_SETTLED) {
    dismissNotification(EXPRESS_ORDERED);
  } else if (code === SKIP_REQUESTED) {
    showToast({
      ...notice,
      id: `skip ${skipHireId}`,
      title: t("skipJobs.requested"),
      text: dotted(t(`skipJobs.actions.${skipAction!}`), place, formatLongDay(date)),
    });
  } else if (code === TRUCK_FULL) {
    showToast({
      ...notice,
      id: `full ${fullname}`,
      title: t("reasons.truckFull"),
      text: fullname!,
    });
  }
}

export function listenForNotifications() {
  openSocket({
    onMessage(message) {
      show(message);
      news.dispatchEvent(new Event("change"));
    },
    onGiveUp: () =>
      showToast({
        id: "socket",
        kind: "failure",
        text: t("notifications.disconnected"),
        closeAfterMs: 5000,
      }),
  });
}

/** Calls `reload` whenever the server announces a change. */
export function useReloadOnNews(reload: () => void) {
  useEffect(() => {
    news.addEventListener("change", reload);
    return () => news.removeEventListener("change", reload);
  }, [reload]);
}
