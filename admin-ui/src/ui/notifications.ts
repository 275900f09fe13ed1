import { useEffect, useSyncExternalStore } from "react";
import { today } from "../api/installation";
import { openSocket, type Message } from "../api/socket";
import { messages, t } from "../i18n/catalogue";
import { reasons } from "../i18n/common";
import { formatLongDay } from "../i18n/format";
import { currentToasts, dismissToast, showToast, watchToasts } from "./toastStore";

export const ROUTE_CHANGED = 0;
const EXPRESS_ORDERED = 1;
const TRUCK_FULL = 2;
const EXPRESS_SETTLED = 3;

const text = messages("notifications", {
  title: ["Oznámení", "Notification", "Mitteilung", "Notification", "Notificação"],
  [ROUTE_CHANGED]: [
    "Došlo ke změně trasy. Vygenerujte si trasu znovu.",
    "Your route has changed. Generate it again.",
    "Die Route hat sich geändert. Erstellen Sie sie neu.",
    "La tournée a changé. Recalculez-la.",
    "A rota mudou. Gere-a de novo.",
  ],
  [EXPRESS_ORDERED]: [
    "Byl vytvořen nový expresní svoz. Přiřaďte k němu řidiče.",
    "A new express pickup has been created. Assign a driver to it.",
    "Eine neue Expressabholung wurde angelegt. Weisen Sie ihr einen Fahrer zu.",
    "Une nouvelle collecte express a été créée. Attribuez-lui un chauffeur.",
    "Foi criada uma nova recolha expresso. Atribua-lhe um motorista.",
  ],
  laterRoute: [
    "Změnila se vaše trasa na jiný den: %{day}.",
    "Your route for another day has changed: %{day}.",
    "Ihre Route für einen anderen Tag hat sich geändert: %{day}.",
    "Votre tournée d’un autre jour a changé : %{day}.",
    "A sua rota de outro dia mudou: %{day}.",
  ],
  disconnected: [
    "Došlo k chybě při navázání spojení se serverem. Obnovte, prosím, stránku.",
    "The connection to the server failed. Please reload the page.",
    "Die Verbindung zum Server ist fehlgeschlagen. Bitte laden Sie die Seite neu.",
    "La connexion au serveur a échoué. Veuillez recharger la page.",
    "A ligação ao servidor falhou. Recarregue a página, por favor.",
  ],
});

const news = new EventTarget();

export const dismissNotification = (code: number) => dismissToast(`code ${code}`);

export const useIsNotified = (code: number) =>
  useSyncExternalStore(watchToasts, currentToasts).some(({ id }) => id === `code ${code}`);

function show({ code, date = today(), fullname }: Message) {
  const notice = { kind: "notice", title: t(text.title) } as const;
  if (code === ROUTE_CHANGED && date !== today()) {
    // It asks nothing of the driver now, so it passes. Word of a day that is over is dropped.
    const words = t(text.laterRoute, { day: formatLongDay(date) });
    if (date > today())
      showToast({ ...notice, id: "later route", text: words, closeAfterMs: 10_000 });
  } else if (code === ROUTE_CHANGED || code === EXPRESS_ORDERED) {
    showToast({ ...notice, id: `code ${code}`, text: t(text[code]) });
  } else if (code === EXPRESS_SETTLED) {
    dismissNotification(EXPRESS_ORDERED);
  } else if (code === TRUCK_FULL) {
    showToast({ ...notice, id: `full ${fullname}`, title: t(reasons.truckFull), text: fullname! });
  }
}

export function listenForNotifications() {
  openSocket({
    onMessage(message) {
      show(message);
      news.dispatchEvent(new Event("change"));
    },
    onGiveUp: () =>
      showToast({ id: "socket", kind: "failure", text: t(text.disconnected), closeAfterMs: 5000 }),
  });
}

/** Calls `reload` whenever the server announces a change. */
export function useReloadOnNews(reload: () => void) {
  useEffect(() => {
    news.addEventListener("change", reload);
    return () => news.removeEventListener("change", reload);
  }, [reload]);
}
