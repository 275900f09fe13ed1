import { lazy, type ComponentType } from "react";
import { t } from "../i18n/catalogue";

const Offline = () => <p className="notice">{t("driver.offline")}</p>;

/** A part that loads when it is first shown, which needs a connection. */
export function onDemand<Props>(load: () => Promise<{ default: ComponentType<Props> }>) {
  return lazy<ComponentType<Props>>(() => load().catch(() => ({ default: Offline })));
}
