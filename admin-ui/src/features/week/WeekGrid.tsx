import Warning from "@mui/icons-material/Warning";
import { Card } from "@mui/material";
import { memo, type CSSProperties } from "react";
import { plural, t } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";
import {
  dotted,
  formatDayOfYear,
  formatDistance,
  formatNumber,
  formatWeekday,
} from "../../i18n/format";
import { formatHours, formatWeight } from "./figures";
import {
  colorOf,
  dayColor,
  laneKey,
  laneName,
  truckRows,
  weekdaysOf,
  type Coloring,
  type Filter,
  type Lane,
  type Week,
} from "./stops";

interface Props {
  week: Week;
  coloring: Coloring;
  weekday: string;
  lane: string;
  onFilter(change: Partial<Filter>): void;
}

const tinted = (color: string) => ({ "--tint": color }) as CSSProperties;

function totalOf(lanes: Lane[]) {
  const sum = (name: "durationS" | "kg") =>
    lanes.reduce((total, lane) => total + lane.figures[name], 0);
  const hours = formatNumber(Math.round(sum("durationS") / 3600));
  return lanes.length ? dotted(`${hours} h`, formatWeight(sum("kg"))) : "–";
}

/** Trucks by days. A day or a round narrows the map and the list to its stops. */
export const WeekGrid = memo(function WeekGrid({ week, coloring, weekday, lane, onFilter }: Props) {
  const days = weekdaysOf(week);
  const driven = week.lanes.filter((each) => each.figures.distanceM);
  const longestS = Math.max(...driven.map((each) => each.figures.durationS));
  const on = (day: number, lanes: Lane[]) => lanes.filter((each) => each.weekday === day);
  return (
    <Card className="week-grid">
      <table aria-label={t("week.trucksByDays")} style={{ minWidth: 120 + 90 * days.length }}>
        <thead>
          <tr>
            <td />
            {days.map((day) => (
              <th key={day} scope="col">
                <button
                  style={tinted(coloring === "day" ? dayColor(day) : "var(--muted)")}
                  aria-pressed={weekday === String(day)}
                  onClick={() =>
                    onFilter({ weekday: weekday === String(day) ? "" : String(day), lane: "" })
                  }
                >
                  <b>{`${formatWeekday(day)} ${formatDayOfYear(addDays(week.fromDate, day - 1))}`}</b>
                  <small>{totalOf(on(day, week.lanes))}</small>
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {truckRows(week).map((row) => (
            <tr key={row.key}>
              <th scope="row" style={tinted(row.color)}>
                <b title={row.name}>{row.name}</b>
                <small>{totalOf(row.lanes)}</small>
              </th>
              {days.map((day) => (
                <td key={day}>
                  {on(day, row.lanes).map((each) => (
                    <LaneCell
                      key={laneKey(each)}
                      lane={each}
                      color={colorOf(each, coloring)}
                      longestS={longestS}
                      isChosen={lane === laneKey(each)}
                      onClick={() =>
                        onFilter({ lane: lane === laneKey(each) ? "" : laneKey(each), weekday: "" })
                      }
                    />
                  ))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
});

interface CellProps {
  lane: Lane;
  color: string;
  /** What a truck without a shift is measured against. */
  longestS: number;
  isChosen: boolean;
  onClick(): void;
}

function LaneCell({ lane, color, longestS, isChosen, onClick }: CellProps) {
  const { stopCount, kg, distanceM, durationS, shiftS, isOverfull } = lane.figures;
  const details = dotted(
    laneName(lane),
    lane.weeks !== "all" && lane.weeks && t(`rounds.inWeeks.${lane.weeks}`),
    lane.driverName,
    plural("common.pickupCount", stopCount),
    distanceM && formatDistance(distanceM, 0),
    shiftS && t("week.shift", { hours: formatHours(shiftS) }),
  );
  return (
    <button
      className={isOverfull ? "week-lane is-overfull" : "week-lane"}
      style={tinted(color)}
      title={details}
      aria-pressed={isChosen}
      onClick={onClick}
    >
      <b>{laneName(lane)}</b>
      <small>
        {isOverfull && <Warning titleAccess={t("week.overfull")} />}
        {stopCount ? dotted(formatHours(durationS), formatWeight(kg)) : t("dispatch.emptyLane")}
      </small>
      {distanceM > 0 && (
        <i style={{ width: `${Math.min(100, (100 * durationS) / (shiftS ?? longestS))}%` }} />
      )}
    </button>
  );
}
