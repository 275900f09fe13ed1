import { t } from "../../i18n/catalogue";
import { dotted } from "../../i18n/format";
import { partAt, type Lane, type Stop } from "./lanes";
import { breakOf, errandOf, isErrand, stopsByVisit, type Visit } from "./timeline";

/** A stop, or else with its `text` something between stops. */
export interface ListRow {
  stop?: Stop;
  visit?: Visit;
  text?: string;
}

/** An open lane's rows, in the route's order. Under a filter they are only the stops that match. */
export function listRowsOf(lane: Lane): ListRow[] {
  const shown = new Map(lane.shown.map((stop) => [stop.key, stop]));
  const stops = stopsByVisit(lane);
  const rows: ListRow[] = [];
  for (const visit of lane.driver?.timeline.visits ?? []) {
    const stop = stops.get(visit.stopId);
    if (visit.breakS > 0) rows.push({ text: breakOf(visit) });
    if (isErrand(visit)) rows.push({ visit, text: errandOf(visit) });
    else if (stop && stop.id !== visit.stopId) {
      const load = t("timeline.furtherLoad", { place: stop.pickups[0]!.name });
      const part = partAt(lane.driver!.stops.find(({ id }) => id === visit.stopId));
      rows.push({ visit, text: dotted(load, part) });
    } else if (stop && shown.has(stop.key)) {
      rows.push({ stop: shown.get(stop.key), visit });
      shown.delete(stop.key);
    }
  }
  const untimed = [...shown.values()].map((stop) => ({ stop }));
  return [...(lane.filter.trim() ? rows.filter((row) => row.stop) : rows), ...untimed];
}
