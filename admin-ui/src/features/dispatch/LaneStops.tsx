import Done from "@mui/icons-material/CheckCircle";
import Failed from "@mui/icons-material/Error";
import Pinned from "@mui/icons-material/PushPin";
import FarOff from "@mui/icons-material/WrongLocationOutlined";
import Warning from "@mui/icons-material/Warning";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useId, useMemo, useRef, useState, type KeyboardEvent } from "react";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { formatTime } from "../../i18n/format";
import { farFromRoad, SIGNS, stopState, workOf } from "../../ui/stops";
import { isOpen, notCarried, openPickupsOf, type Lane, type Stop } from "./lanes";
import { listRowsOf, type ListRow } from "./listRows";
import { lateBy, type Visit } from "./timeline";
import type { Dispatching } from "./useDispatching";
import type { Dragging } from "./useDragging";

const ROW_HEIGHT = 30;
const ROWS_IN_SIGHT = 9;
const ICON = { fontSize: 16 };

interface Props {
  lane: Lane;
  name: string;
  dispatching: Dispatching;
  dragging: Dragging;
}

/** A lane's stops, with the unloadings and the break between them. Only those in sight are rendered. */
export function LaneStops({ lane, name, dispatching, dragging }: Props) {
  const { shown } = lane;
  const listed = useMemo(() => listRowsOf(lane), [lane]);
  const rowOf = (stop?: Stop) => listed.findIndex((row) => row.stop === stop);
  // It opens where the truck is.
  const firstOpen = shown.find((stop) => stop.pickups.some(isOpen));
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const [activeKey, setActiveKey] = useState(firstOpen?.key);
  const active = Math.max(
    0,
    shown.findIndex((stop) => stop.key === activeKey),
  );
  // eslint-disable-next-line react-hooks/incompatible-library -- the build has no React Compiler
  const rows = useVirtualizer({
    count: listed.length,
    getScrollElement: () => box.current,
    estimateSize: () => ROW_HEIGHT,
    initialOffset: () =>
      ROW_HEIGHT * Math.max(0, Math.min(rowOf(firstOpen) - 2, listed.length - ROWS_IN_SIGHT)),
    overscan: 4,
  });

  function choose(index: number, isRange: boolean) {
    if (isRange)
      dispatching.select(
        openPickupsOf(shown.slice(Math.min(index, active), Math.max(index, active) + 1)),
        true,
      );
    else dispatching.toggle(shown[index]!.pickups);
    setActiveKey(shown[index]!.key);
  }

  function onKeyDown(event: KeyboardEvent) {
    const next = { ArrowUp: active - 1, ArrowDown: active + 1, Home: 0, End: shown.length - 1 }[
      event.key
    ];
    const target = next === undefined ? undefined : shown[next];
    if (event.key === " ") choose(active, false);
    else if (event.key === "a" && (event.ctrlKey || event.metaKey))
      dispatching.select(openPickupsOf(shown), true);
    else if (next === undefined || !target) return;
    else {
      rows.scrollToIndex(rowOf(target));
      if (event.shiftKey) choose(next, true);
      else setActiveKey(event.altKey ? shown[active]!.key : target.key);
      if (event.altKey) dispatching.reorder(lane, [shown[active]!.key], target.key);
    }
    event.preventDefault();
  }

  return (
    <div
      ref={box}
      className="lane-stops"
      role="listbox"
      aria-label={name}
      aria-multiselectable
      aria-readonly={dispatching.isReadOnly}
      aria-activedescendant={`${id}${active}`}
      tabIndex={0}
      style={{ maxHeight: ROWS_IN_SIGHT * ROW_HEIGHT }}
      onKeyDown={onKeyDown}
    >
      <div style={{ position: "relative", height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index: row, start }) => {
          const { stop, visit, text } = listed[row]!;
          const style = { top: start, height: ROW_HEIGHT };
          if (!stop)
            return (
              <div key={`between ${row}`} className="lane-stop is-between" style={style}>
                <Between visit={visit} text={text} />
              </div>
            );
          const index = shown.indexOf(stop);
          const isWaiting = stop.pickups.some(isOpen);
          return (
            <div
              key={stop.key}
              id={`${id}${index}`}
              role="option"
              aria-selected={dispatching.has(stop.pickups)}
              aria-disabled={!isWaiting}
              aria-posinset={index + 1}
              aria-setsize={shown.length}
              data-stop={stop.key}
              className={index === active ? "lane-stop is-active" : "lane-stop"}
              style={style}
              draggable={isWaiting && !dispatching.isReadOnly}
              onDragStart={(event) => dragging.start(event, stop)}
              onDragEnd={dragging.end}
              onClick={(event) => choose(index, event.shiftKey)}
            >
              {lane.driver && <small className="number">{stop.number}</small>}
              {lane.driver && <time>{visit && formatTime(visit.eta)}</time>}
              <StopFacts
                stop={stop}
                visit={visit}
                isNotCarried={notCarried(lane.driver, stop.pickups).length > 0}
              />
            </div>
          );
        })}
      </div>
    </div>
  );
}

function Between({ visit, text }: ListRow) {
  return (
    <>
      <small className="number">{visit && visit.kind !== "pickup" && SIGNS[visit.kind]}</small>
      <time>{visit && formatTime(visit.eta)}</time>
      <span className="facts">{text}</span>
      <Late visit={visit} />
    </>
  );
}

function Late({ visit }: { visit?: Visit }) {
  return visit && visit.lateS > 0 && <Tag label={lateBy(visit)} tone="error" />;
}

function StopFacts({
  stop,
  visit,
  isNotCarried,
}: {
  stop: Stop;
  visit?: Visit;
  isNotCarried: boolean;
}) {
  const { name, customer } = stop.pickups[0]!;
  const work = stop.pickups
    .map(({ quantity, service, skipAction }) =>
      stop.partText
        ? `${service}: ${stop.partText}`
        : workOf({ skipAction, service: { name: service } }, quantity),
    )
    .join(", ");
  const state = stopState(stop);
  return (
    <>
      <span className="facts" title={[name, customer, work].join("\n")}>
        <span>{name}</span>
        <small>{work}</small>
      </span>
      <Late visit={visit} />
      {stop.pickups.some((pickup) => pickup.isExpress && isOpen(pickup)) && (
        <Tag label={t("common.express")} tone="error" />
      )}
      {isNotCarried && (
        <Warning titleAccess={t("routing.fault.notCarried")} color="warning" sx={ICON} />
      )}
      {farFromRoad(stop) && <FarOff titleAccess={farFromRoad(stop)} color="warning" sx={ICON} />}
      {stop.pickups.some((pickup) => pickup.isPinned) && (
        <Pinned titleAccess={t("dispatch.pinned")} color="action" sx={ICON} />
      )}
      {state === "done" && <Done titleAccess={t("states.done")} color="success" sx={ICON} />}
      {state === "failed" && <Failed titleAccess={t("states.failed")} color="error" sx={ICON} />}
    </>
  );
}
