import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { common, routeText, states } from "../i18n/common";
import { formatTime, times } from "../i18n/format";
import { stopState, visitsOf } from "../ui/stops";

export function StopList({ stops, onChoose }: { stops: Api["Stop"][]; onChoose(stop: Api["Stop"]): void }) {
  const visits = visitsOf(stops);
  return (
    <ol className="rows">
      {stops.map((stop, index) => {
        if (stop.kind === "yard") return null;
        if (stop.kind === "disposal")
          return (
            <li key={`site ${index}`} className="row">
              <span className="number">▼</span>
              <span className="what">{`${t(routeText.unloading)}: ${stop.name}`}</span>
              <span className="muted">{stop.eta && formatTime(stop.eta)}</span>
            </li>
          );
        const state = stopState(stop);
        return (
          <li key={stop.pickupPlaceId}>
            <button className="row" onClick={() => onChoose(stop)}>
              <span className="number">{visits.indexOf(stop) + 1}</span>
              <span className="what">
                <strong>{stop.name}</strong>
                <span className="muted">
                  {stop.pickups.map((pickup) => times(pickup.quantity, pickup.service.name)).join(", ")}
                </span>
              </span>
              {state !== "planned" ? (
                <span className={`tag ${state}`}>{t(states[state])}</span>
              ) : stop.pickups.some((pickup) => pickup.isExpress) ? (
                <span className="tag express">{t(common.express)}</span>
              ) : (
                <span className="muted">{stop.eta ? formatTime(stop.eta) : t(routeText.unlocated)}</span>
              )}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
