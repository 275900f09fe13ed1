import { useEffect, useEffectEvent } from "react";
import { post } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { PrintSheet } from "../../crud/PrintSheet";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatDayWithWeekday, formatKilograms, formatTime } from "../../i18n/format";
import { addressOf, hoursOf } from "../../ui/address";
import { farFromRoad, stopState, unitsAfter } from "../../ui/stops";
import { needsTypedWeight } from "../../ui/typedWeight";
import { rowsOf, workAt } from "./stops";

export function RouteSheet({ route, driver }: { route: Api["Route"]; driver?: string }) {
  const rows = rowsOf(route);
  // Closing the route from this sheet must know what was on it, however the printing began.
  const note = useAction((pickupIds: number[]) =>
    post("board/printed", { date: route.date, driverId: route.driverId, pickupIds }),
  );
  const notePrinted = useEffectEvent(() => note.mutate(rows.flatMap(({ stop }) => stop.pickupIds)));
  useEffect(() => {
    if (!can("note_printed", "board")) return;
    const listener = () => notePrinted();
    addEventListener("beforeprint", listener);
    return () => removeEventListener("beforeprint", listener);
  }, []);

  return (
    <PrintSheet>
      <h1>{dotted(t("common.route"), driver, formatDayWithWeekday(route.date))}</h1>
      <p>{dotted(...route.roundNames, route.vehicleName)}</p>
      <table>
        <thead>
          <tr>
            <td />
            {(
              [
                "routing.arrival",
                "common.place",
                "common.pickups",
                "states.done",
                "common.note",
              ] as const
            ).map((heading) => (
              <th key={heading}>{t(heading)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ stop, mark, isUnrouted }) => {
            const place = stop.pickupPlace;
            return (
              <tr key={stop.id}>
                <td>{mark}</td>
                <td>{stop.eta && formatTime(stop.eta)}</td>
                <td>
                  <strong>{stop.name}</strong>
                  <div>{place && addressOf(place)}</div>
                </td>
                <td>
                  {workAt(stop)}
                  {stop.pickups
                    .filter(({ service }) => needsTypedWeight(service) && !unitsAfter(stop))
                    .map(({ id, service, weightKg }) => (
                      <div
                        key={id}
                      >{`${service.name}: ${weightKg === null ? "………… kg" : formatKilograms(weightKg)}`}</div>
                    ))}
                </td>
                <td>
                  {stop.pickups.length > 0 &&
                    { planned: "☐", done: "☑", failed: "☒" }[stopState(stop)]}
                </td>
                <td className="notes">
                  {dotted(
                    isUnrouted && t("routing.unrouted"),
                    stop.fault && t(`routing.fault.${stop.fault}`),
                    farFromRoad(stop),
                    place && hoursOf(place),
                    place?.accessNote,
                    ...stop.phones,
                    ...stop.pickups.map((pickup) => pickup.note),
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </PrintSheet>
  );
}
