import { useState, type CSSProperties, type DragEvent } from "react";
import type { Api } from "../../api/types";
import { plural, t } from "../../i18n/catalogue";
import {
  dotted,
  formatDistance,
  formatDuration,
  formatKilograms,
  formatTime,
} from "../../i18n/format";
import { LaneMenu } from "./LaneMenu";
import { isOpen, type Lane } from "./lanes";
import { lastReportOf, LaneStatus } from "./LaneStatus";
import { LaneStops } from "./LaneStops";
import { LaneTrack } from "./LaneTrack";
import type { Axis } from "./timeline";
import type { Dispatching } from "./useDispatching";
import type { Dragging } from "./useDragging";

interface Props {
  lane: Lane;
  /** Its number on the map and on the keyboard. */
  number: number;
  board: Api["Board"];
  axis: Axis;
  isExpanded: boolean;
  onToggle(): void;
  dispatching: Dispatching;
  dragging: Dragging;
}

/** One truck's row, which opens into its stops. */
export function LaneRow(props: Props) {
  const { lane, number, board, axis, isExpanded, onToggle, dispatching, dragging } = props;
  const [isDropTarget, setDropTarget] = useState(false);
  const { driver, stops } = lane;
  const name = driver?.fullname ?? t("pickups.unassigned");
  const finished = stops.filter((stop) => !stop.pickups.some(isOpen)).length;

  function allowDrop(event: DragEvent) {
    if (!dragging.mayDropOn(lane)) return;
    event.preventDefault();
    setDropTarget(true);
  }

  function drop(event: DragEvent) {
    event.preventDefault();
    setDropTarget(false);
    dragging.drop(event, lane);
  }

  return (
    <section
      className={isDropTarget ? "lane is-drop-target" : "lane"}
      aria-label={name}
      data-lane={number}
      style={{ "--lane": lane.color } as CSSProperties}
      onDragOver={allowDrop}
      onDragLeave={() => setDropTarget(false)}
      onDrop={drop}
    >
      <div className="lane-row">
        <button className="lane-head" aria-expanded={isExpanded} onClick={onToggle}>
          <kbd>{number}</kbd>
          <strong>{name}</strong>
          <span className="lane-vehicle">{driver ? driver.vehicle?.name : amountOf(lane)}</span>
          <LaneStatus lane={lane} />
          {driver && stops.length > 0 && (
            <span className="lane-count">{`${finished}/${stops.length}`}</span>
          )}
        </button>
        {driver && stops.length > 0 && <LaneTrack {...{ lane, axis, dispatching, dragging }} />}
        <div className="lane-menu">
          <LaneMenu {...{ lane, name, board, dispatching }} />
        </div>
      </div>
      {isExpanded && driver && stops.length > 0 && (
        <p className="lane-summary">{summaryOf(lane, driver)}</p>
      )}
      {isExpanded && lane.shown.length > 0 && (
        <LaneStops {...{ lane, name, dispatching, dragging }} />
      )}
    </section>
  );
}

function amountOf({ stops, pickups }: Lane) {
  if (!stops.length) return t("dispatch.emptyLane");
  const kg = pickups.reduce((sum, pickup) => sum + pickup.kg, 0);
  return dotted(plural("routing.stops", stops.length), formatKilograms(kg));
}

function summaryOf(lane: Lane, { distanceM, durationS, isStale, timeline }: Api["Lane"]) {
  return dotted(
    amountOf(lane),
    distanceM > 0 && formatDistance(distanceM),
    durationS > 0 && `${isStale ? "≈ " : ""}${formatDuration(durationS)}`,
    timeline.endsAt && t("timeline.endsAt", { time: formatTime(timeline.endsAt) }),
    timeline.lastReport && lastReportOf(timeline.lastReport),
  );
}
