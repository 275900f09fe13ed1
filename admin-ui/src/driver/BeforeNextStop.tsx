import { Fragment, type ReactNode } from "react";
import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { formatDuration } from "../i18n/format";
import { errandWithPlace } from "../ui/stops";
import type { Day } from "./day";
import { errandsBefore, tippingBefore, wayTo } from "./errands";
import { locatedBefore, navigationUrl } from "./navigation";

interface Props {
  day: Day;
  next?: Api["Stop"];
  /** The form for tickets, which follows the tipping of a skip. */
  tickets: ReactNode;
}

/** What the route holds between the last stop and the next one: unloading, errands with skips, or the break. */
export function BeforeNextStop({ day, next, tickets }: Props) {
  const { stops } = day.route;
  const tipping = tippingBefore(day, next);
  const breakS = wayTo(day, next).between.find((stop) => stop.breakS > 0)?.breakS;
  return (
    <>
      {errandsBefore(day, next).map((site) => (
        <Fragment key={site.id}>
          <div className="callout">
            {errandWithPlace(site)}
            {site.lat !== null && (
              <a
                className="button"
                href={navigationUrl(day, site, locatedBefore(stops, site))}
                target="_blank"
                rel="noreferrer"
              >
                {t("driver.navigate")}
              </a>
            )}
          </div>
          {site === tipping && tickets}
        </Fragment>
      ))}
      {breakS && (
        <p className="callout">{t("route.breakBefore", { time: formatDuration(breakS) })}</p>
      )}
    </>
  );
}
