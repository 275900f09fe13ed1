import Done from "@mui/icons-material/CheckCircle";
import Failed from "@mui/icons-material/Error";
import Pinned from "@mui/icons-material/PushPin";
import FarOff from "@mui/icons-material/WrongLocationOutlined";
import Warning from "@mui/icons-material/Warning";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useId, useRef, useState, type DragEvent, type KeyboardEvent, type RefObject } from "react";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { times } from "../../i18n/format";
import { farFromRoad, stopState } from "../../ui/stops";
import { isOpen, notCarried, openPickupsOf, type BoardPickup, type Lane, type Stop } from "./lanes";
import type { Dispatching } from "./useDispatching";

const ROW_HEIGHT = 46;
const ICON = { fontSize: 16 };

interface Props {
  lane: Lane;
  name: string;
  dispatching: Dispatching;
  draggedRef: RefObject<BoardPickup[]>;
}

/** A lane's stops. Only those in sight are rendered. */
export function LaneStops({ lane, name, dispatching, draggedRef }: Props) {
  const { shown } = lane;
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const [activeKey, setActiveKey] = useState<number>();
  const active = Math.max(
    0,
    shown.findIndex((stop) => stop.key === activeKey),
  );
  // eslint-disable-next-line react-hooks/incompatible-library -- the build has no React Compiler
  const rows = useVirtualizer({
    count: shown.length,
    getScrollElement: () => box.current,
    estimateSize: () => ROW_HEIGHT,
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
      rows.scrollToIndex(next);
      if (event.shiftKey) choose(next, true);
      else setActiveKey(event.altKey ? shown[active]!.key : target.key);
      if (event.altKey) dispatching.reorder(lane, [shown[active]!.key], target.key);
    }
    event.preventDefault();
  }

  function startDrag(event: DragEvent, stop: Stop) {
    draggedRef.current = dispatching.has(stop.pickups)
      ? dispatching.selected
      : stop.pickups.filter(isOpen);
    event.dataTransfer.setData("application/x-aso-stop", String(stop.key));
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
      onKeyDown={onKeyDown}
    >
      <div style={{ position: "relative", height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const stop = shown[index]!;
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
              style={{ top: start, height: ROW_HEIGHT }}
              draggable={isWaiting && !dispatching.isReadOnly}
              onDragStart={(event) => startDrag(event, stop)}
              onDragEnd={() => (draggedRef.current = [])}
              onClick={(event) => choose(index, event.shiftKey)}
            >
              {lane.driver && <small>{stop.number}</small>}
              <StopFacts
                stop={stop}
                isNotCarried={notCarried(lane.driver, stop.pickups).length > 0}
              />
            </div>
          );
        })}
      </div>
    </div>
  );
}

function StopFacts({ stop, isNotCarried }: { stop: Stop; isNotCarried: boolean }) {
  const { name, customer } = stop.pickups[0]!;
  const work = stop.pickups.map(({ quantity, service }) => times(quantity, service)).join(", ");
  const state = stopState(stop);
  return (
    <>
      <span className="facts" title={[name, customer, work].join("\n")}>
        <span>{name}</span>
        <small>{work}</small>
      </span>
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
