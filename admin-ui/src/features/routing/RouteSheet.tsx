import type { Api } from "../../api/types";
import { PrintSheet } from "../../crud/PrintSheet";
import { t } from "../../i18n/catalogue";
import { common, states } from "../../i18n/common";
import { dotted, formatDayWithWeekday, formatTime } from "../../i18n/format";
import { addressOf, hoursOf } from "../../ui/address";
import { markOf, stopState } from "../../ui/stops";
import { text } from "./messages";
import { workAt } from "./stops";

export function RouteSheet({ route, driver }: { route: Api["Route"]; driver?: string }) {
  return (
    <PrintSheet>
      <h1>{dotted(t(common.route), driver, formatDayWithWeekday(route.date))}</h1>
      <table>
        <thead>
          <tr>
            <td />
            {[text.arrival, common.place, common.pickups, states.done, common.note].map((heading) => (
              <th key={heading}>{t(heading)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {route.stops.map((stop, index) => {
            const place = stop.pickupPlace;
            return (
              <tr key={index}>
                <td>{markOf(route.stops, stop)}</td>
                <td>{stop.eta && formatTime(stop.eta)}</td>
                <td>
                  <strong>{stop.name}</strong>
                  <div>{place && addressOf(place)}</div>
                </td>
                <td>{workAt(stop)}</td>
                <td>{stop.pickups.length > 0 && { planned: "☐", done: "☑", failed: "☒" }[stopState(stop)]}</td>
                <td className="notes">
                  {dotted(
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
