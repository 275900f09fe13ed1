import type { ComponentType } from "react";
import { createRoot } from "react-dom/client";
import { listenForNotifications } from "./ui/notifications";
import { chooseEntry, mayBeSample, unregisterServiceWorkers } from "./entry";
import { installation, isClockKnown, loadInstallation } from "./api/installation";
import { reloadWhenUserChanges, storedUser } from "./api/session";
import { addPhrases } from "./i18n/catalogue";
import { downloadPhrases } from "./i18n/download";
import { locale } from "./i18n/locale";
import { Toasts } from "./ui/Toasts";
// Every page has it, and a file of its own would weigh more.
import "./ui/LanguageSelect";
import "./ui/base.css";

type Bundle = { default: ComponentType };

const pages = {
  login: () => import("./login/LoginApp"),
  driver: () => import("./driver/DriverApp"),
  office: () => import("./app/App"),
};
// A glob, so that the product builds without that folder.
const [samples] = Object.values(
  import.meta.glob<{ default(address: string): Promise<Bundle | undefined> }>("./samples/gate.ts"),
);

document.documentElement.lang = locale;
void unregisterServiceWorkers();
reloadWhenUserChanges();

const asked = location.pathname + location.search;
const { page, address } = chooseEntry(asked, storedUser()?.role);
history.replaceState(history.state, "", address);
const loading = loadInstallation();
const sample = mayBeSample(asked)
  ? loading.then(async () =>
      installation.hasSamples ? (await samples?.())?.default(asked) : undefined,
    )
  : undefined;
// On a weak signal, the driver's saved route must not wait for the server.
void Promise.all([
  pages[page](),
  downloadPhrases(page),
  sample,
  page === "driver" && isClockKnown ? undefined : loading,
]).then(([product, phrases, samplePage]) => {
  const Page = (samplePage ?? product).default;
  addPhrases(phrases);
  createRoot(document.getElementById("root")!).render(
    <>
      <Page />
      <Toasts />
    </>,
  );
  if (page !== "login") listenForNotifications();
});
