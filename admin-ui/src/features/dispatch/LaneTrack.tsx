import { memo, useMemo, type DragEvent, type MouseEvent } from "react";
import type { Lane } from "./lanes";
import { blocksOf, percentOf, secondsInto, type Axis } from "./timeline";
import type { Dispatching } from "./useDispatching";
import type { Dragging } from "./useDragging";

interface Props {
  lane: Lane;
  axis: Axis;
  dispatching: Dispatching;
  dragging: Dragging;
}

/** A truck's day in time. It is a picture for the mouse: the row's list has the same for the keyboard. */
export function LaneTrack({ lane, axis, dispatching, dragging }: Props) {
  function stopAt({ target }: MouseEvent | DragEvent) {
    const key = Number((target as HTMLElement).dataset.stop);
    return lane.shown.find((stop) => stop.key === key);
  }
  const selected = lane.stops.filter((stop) => dispatching.has(stop.pickups));
  return (
    <div
      className="lane-track"
      aria-hidden
      onClick={(event) => dispatching.toggle(stopAt(event)?.pickups ?? [])}
      onDragStart={(event) => dragging.start(event, stopAt(event)!)}
      onDragEnd={dragging.end}
    >
      <Blocks
        {...axis}
        lane={lane}
        selectedKeys={selected.map((stop) => stop.key).join()}
        isReadOnly={dispatching.isReadOnly}
      />
    </div>
  );
}

/** Its props are plain values, so that a change in one row of a fleet draws no other. */
const Blocks = memo(function Blocks({
  lane,
  selectedKeys,
  isReadOnly,
  ...axis
}: Axis & { lane: Lane; selectedKeys: string; isReadOnly: boolean }) {
  const blocks = useMemo(() => blocksOf(axis.date, lane), [axis.date, lane]);
  const { shiftFrom, shiftTo, visits, endsAt, lastReport, overtimeS } = lane.driver!.timeline;
  const selected = new Set(selectedKeys.split(",").map(Number));
  const shown = new Set(lane.shown.map((stop) => stop.key));

  const seconds = (instant: string) => secondsInto(axis.date, instant);
  const onAxis = (time: number) => Math.max(0, Math.min(100, percentOf(axis, time)));
  const span = (from: number, to: number) => ({
    left: `${onAxis(from)}%`,
    width: `${onAxis(to) - onAxis(from)}%`,
  });
  const shiftStarts = shiftFrom ? seconds(shiftFrom) : axis.from;
  const shiftEnds = shiftTo ? seconds(shiftTo) : axis.to;
  return (
    <>
      <i className="shift" style={span(shiftStarts, shiftEnds)} />
      {overtimeS > 0 && <i className="overtime" style={span(shiftEnds, shiftEnds + overtimeS)} />}
      {visits[0] && endsAt && (
        <i className="driving" style={span(seconds(visits[0].eta), seconds(endsAt))} />
      )}
      {blocks.map(({ kind, from, to, title, state, stop }, index) => {
        const isShown = stop && shown.has(stop.key);
        return (
          <i
            key={index}
            className={kind}
            title={title}
            style={span(from, to)}
            data-state={state}
            data-stop={stop?.key}
            data-selected={stop && selected.has(stop.key) ? "" : undefined}
            data-filtered={stop && !isShown ? "" : undefined}
            draggable={isShown && !isReadOnly && state !== "behind" && state !== "failed"}
          />
        );
      })}
      {lastReport && (
        <i className="last-report" style={{ left: `${onAxis(seconds(lastReport.at))}%` }} />
      )}
    </>
  );
});
