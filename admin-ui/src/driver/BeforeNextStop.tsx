import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { formatDuration } from "../i18n/format";
import { errandAt, errandWithPlace } from "../ui/stops";
import type { Day } from "./day";
import { locatedBefore, navigationUrl } from "./navigation";

/** What the route holds between the last stop and the next one: unloading, errands with skips, or the break. */
export function BeforeNextStop({ day, next }: { day: Day; next?: Api["Stop"] }) {
  const { stops } = day.route;
  const until = next ? stops.indexOf(next) : stops.length;
  const from = stops.slice(0, until).findLastIndex((stop) => stop.kind === "pickup") + 1;
  const between = stops.slice(from, until + 1);
  const breakS = between.find((stop) => stop.breakS > 0)?.breakS;
  return (
    <>
      {between.filter(errandAt).map((site) => (
        <div key={site.id} className="callout">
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
      ))}
      {breakS && (
        <p className="callout">{t("route.breakBefore", { time: formatDuration(breakS) })}</p>
      )}
    </>
  );
}
