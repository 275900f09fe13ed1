import { Card } from "@mui/material";
import type { CSSProperties, KeyboardEvent } from "react";
import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { formatTime } from "../../i18n/format";
import { LaneRow } from "./LaneRow";
import type { Lane } from "./lanes";
import { axisOf, HOUR, percentOf, secondsInto, type Axis } from "./timeline";
import type { Dispatching } from "./useDispatching";
import { useDragging } from "./useDragging";
import type { Expansion } from "./useExpansion";

const MOST_LABELS = 13;
// The label for now covers an hour's label that is closer than this, in percent of the axis.
const LABEL_WIDTH = 7;

interface Props {
  board: Api["Board"];
  lanes: Lane[];
  /** Those that get a row. */
  listed: Lane[];
  expansion: Expansion;
  dispatching: Dispatching;
}

/** The fleet on one time axis. */
export function LaneRows({ board, lanes, listed, expansion, dispatching }: Props) {
  const dragging = useDragging(dispatching);
  const axis = axisOf(board.date, lanes);
  const now = percentOf(axis, secondsInto(board.date, board.now));
  const hasNow = now >= 0 && now <= 100;
  const style = { "--hours": (axis.to - axis.from) / HOUR, "--now": `${now}%` } as CSSProperties;
  return (
    <Card className={hasNow ? "lanes has-now" : "lanes"} style={style} onKeyDown={moveFocus}>
      <div className="axis">
        <div>
          {labelledHours(axis).map((seconds, index) => {
            const left = percentOf(axis, seconds);
            const fromNow = hasNow ? Math.abs(left - now) : Infinity;
            if (fromNow < LABEL_WIDTH) return null;
            const isMinor = index % 2 === 1 || fromNow < 2 * LABEL_WIDTH;
            return (
              <span
                key={seconds}
                aria-hidden
                className={isMinor ? "is-minor" : undefined}
                style={{ left: `${left}%` }}
              >
                {`${(seconds / HOUR + 24) % 24}:00`}
              </span>
            );
          })}
          {hasNow && (
            <time className="now" title={t("timeline.now")} dateTime={board.now}>
              {formatTime(board.now)}
            </time>
          )}
        </div>
      </div>
      {listed.map((lane) => (
        <LaneRow
          key={lane.driverId}
          number={lanes.indexOf(lane)}
          isExpanded={expansion.has(lane)}
          onToggle={() => expansion.toggle(lane)}
          {...{ lane, board, axis, dispatching, dragging }}
        />
      ))}
    </Card>
  );
}

function labelledHours({ from, to }: Axis) {
  const step = HOUR * Math.ceil((to - from) / HOUR / (MOST_LABELS - 1));
  return Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, at) => from + at * step);
}

/** Up and down lead from one row to the next. */
function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const heads = [...event.currentTarget.querySelectorAll<HTMLElement>(".lane-head")];
  const position = heads.indexOf(event.target as HTMLElement);
  if (!step || position < 0) return;
  event.preventDefault();
  heads[position + step]?.focus();
}
