import type { ComponentType } from "react";
import { createRoot } from "react-dom/client";
import { listenForNotifications } from "./ui/notifications";
import { chooseEntry, unregisterServiceWorkers } from "./entry";
import { isClockKnown, loadInstallation } from "./api/installation";
import { reloadWhenUserChanges, storedUser } from "./api/session";
import { locale } from "./i18n/locale";
import { Toasts } from "./ui/Toasts";
import "./ui/base.css";

const pages: Record<string, () => Promise<{ default: ComponentType }>> = {
  login: () => import("./login/LoginApp"),
  driver: () => import("./driver/DriverApp"),
  office: () => import("./app/App"),
};

document.documentElement.lang = locale;
void unregisterServiceWorkers();
reloadWhenUserChanges();

const { page, address } = chooseEntry(location.pathname + location.search, storedUser()?.role);
history.replaceState(history.state, "", address);
const loading = loadInstallation();
// On a weak signal, the driver's saved route must not wait for the server.
void Promise.all([pages[page]!(), page === "driver" && isClockKnown ? undefined : loading]).then(
  ([{ default: Page }]) => {
    createRoot(document.getElementById("root")!).render(
      <>
        <Page />
        <Toasts />
      </>,
    );
    if (page !== "login") listenForNotifications();
  },
);
