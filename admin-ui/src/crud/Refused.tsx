import { landingPath, storedUser } from "../api/session";
import { t } from "../i18n/catalogue";
import { Page } from "./Page";

/** In place of a page that the user's rights do not reach. */
export function Refused() {
  const parent = { title: t("dashboard.title"), path: landingPath(storedUser()?.role) };
  return <Page title={t("problems.FORBIDDEN")} parent={parent} />;
}
