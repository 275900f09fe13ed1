import { t } from "../i18n/catalogue";
import { formatDistance } from "../i18n/format";
import { stopState, visitsOf } from "../ui/stops";
import type { Day } from "./day";

/** The rest of the route, in as many links as the navigation app needs. */
export function Legs({ day: { route, directions } }: { day: Day }) {
  const visits = visitsOf(route.stops);
  const openNumbers = new Map(
    visits.flatMap((stop, index) =>
      stopState(stop) === "planned" ? stop.pickups.map(({ id }) => [id, index + 1] as const) : [],
    ),
  );
  const [first, ...later] = directions.legs
    .map((leg) => ({ ...leg, numbers: leg.pickupIds.flatMap((id) => openNumbers.get(id) ?? []) }))
    .filter((leg) => leg.numbers.length || !leg.pickupIds.length);
  return (
    first && (
      <>
        <a className="button" href={first.url} target="_blank" rel="noreferrer">
          {`${t("route.directions")} · ${formatDistance(route.distanceM)}`}
        </a>
        {later.length > 0 && (
          <details className="legs">
            <summary>{t("driver.laterLegs")}</summary>
            {later.map(({ url, numbers }, index) => (
              <a key={index} className="button" href={url} target="_blank" rel="noreferrer">
                {numbers.length
                  ? [...new Set([numbers[0], numbers.at(-1)])].join("–")
                  : t("route.unloading")}
              </a>
            ))}
          </details>
        )}
      </>
    )
  );
}
