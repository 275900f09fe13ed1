import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { formatTime } from "../i18n/format";
import { errandAt, errandWithPlace, SIGNS, stopState, visitsOf, workOf } from "../ui/stops";
import type { Day } from "./day";

export function StopList({ day, onChoose }: { day: Day; onChoose(stop: Api["Stop"]): void }) {
  const { stops } = day.route;
  const isHeld = ({ pickups }: Api["Stop"]) =>
    day.heldReports.some(({ pickupId }) => pickups.some(({ id }) => id === pickupId));
  const visits = visitsOf(stops);
  return (
    <ol className="rows">
      {stops.map((stop) => {
        if (stop.kind !== "pickup")
          return (
            errandAt(stop) && (
              <li key={stop.id} className="row">
                <span className="number">{SIGNS[stop.kind]}</span>
                <span className="what">{errandWithPlace(stop)}</span>
                <span className="muted">{stop.eta && formatTime(stop.eta)}</span>
              </li>
            )
          );
        const state = stopState(stop);
        return (
          <li key={stop.id}>
            <button className="row" onClick={() => onChoose(stop)}>
              <span className="number">{visits.indexOf(stop) + 1}</span>
              <span className="what">
                <strong>{stop.name}</strong>
                <span className="muted">
                  {stop.pickups.map((pickup) => workOf(pickup, pickup.quantity, stop)).join(", ")}
                </span>
              </span>
              {state !== "planned" ? (
                <span className={`tag ${state}`}>
                  {t(isHeld(stop) ? "driver.held" : `states.${state}`)}
                </span>
              ) : stop.pickups.some((pickup) => pickup.isExpress) ? (
                <span className="tag express">{t("common.express")}</span>
              ) : (
                <span className="muted">
                  {stop.eta ? formatTime(stop.eta) : t("route.unlocated")}
                </span>
              )}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
