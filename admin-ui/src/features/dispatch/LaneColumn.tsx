import { Box, Card, LinearProgress, Typography } from "@mui/material";
import { useState, type CSSProperties, type DragEvent, type RefObject } from "react";
import type { Api } from "../../api/types";
import { Tag } from "../../crud/Tag";
import { plural, t } from "../../i18n/catalogue";
import { dotted, formatDistance, formatDuration, formatKilograms } from "../../i18n/format";
import { LaneMenu } from "./LaneMenu";
import { idsOf, isOpen, notCarried, type BoardPickup, type Lane } from "./lanes";
import { LaneStops } from "./LaneStops";
import type { Dispatching } from "./useDispatching";

interface Props {
  lane: Lane;
  shortcut: number;
  board: Api["Board"];
  dispatching: Dispatching;
  draggedRef: RefObject<BoardPickup[]>;
}

export function LaneColumn({ lane, shortcut, board, dispatching, draggedRef }: Props) {
  const [isDropTarget, setDropTarget] = useState(false);
  const { driver, stops, color } = lane;
  const name = driver?.fullname ?? t("pickups.unassigned");
  const finished = stops.filter((stop) => !stop.pickups.some(isOpen)).length;
  const kg = lane.pickups.reduce((sum, pickup) => sum + pickup.kg, 0);
  const notCarriedCount = notCarried(driver, lane.pickups).length;
  const travel =
    driver &&
    !driver.isAbsent &&
    dotted(
      driver.distanceM > 0 && formatDistance(driver.distanceM),
      driver.durationS > 0 && `${driver.isStale ? "≈ " : ""}${formatDuration(driver.durationS)}`,
    );

  function drop(event: DragEvent) {
    event.preventDefault();
    setDropTarget(false);
    const pickups = draggedRef.current;
    const onto = (event.target as Element).closest<HTMLElement>("[data-stop]")?.dataset.stop;
    const dragged = new Set(idsOf(pickups));
    const keys = stops
      .filter((stop) => stop.pickups.some(({ id }) => dragged.has(id)))
      .map(({ key }) => key);
    if (pickups.some((pickup) => pickup.driverId !== lane.driverId))
      dispatching.assign(pickups, lane.driverId);
    else if (onto && keys.length) dispatching.reorder(lane, keys, Number(onto));
  }

  function allowDrop(event: DragEvent) {
    if (driver?.isAbsent || !draggedRef.current.length) return;
    event.preventDefault();
    setDropTarget(true);
  }

  return (
    <Card
      component="section"
      aria-label={name}
      style={{ "--lane": color } as CSSProperties}
      onDragOver={allowDrop}
      onDragLeave={() => setDropTarget(false)}
      onDrop={drop}
      sx={{
        display: "flex",
        flexDirection: "column",
        flex: "1 0 200px",
        maxWidth: 380,
        borderColor: isDropTarget ? color : undefined,
      }}
    >
      <Box sx={{ p: 1.25, pt: 0.5, borderTop: `4px solid ${color}` }}>
        <Box sx={{ display: "flex", alignItems: "center", gap: 1, minHeight: 30 }}>
          <Box
            component="kbd"
            sx={{
              minWidth: 20,
              height: 20,
              borderRadius: 1,
              bgcolor: color,
              color: "#fff",
              font: "600 12px/20px sans-serif",
              textAlign: "center",
            }}
          >
            {!dispatching.isReadOnly && shortcut < 10 && shortcut}
          </Box>
          <Typography noWrap title={name} sx={{ flex: 1, fontWeight: 650 }}>
            {name}
          </Typography>
          <LaneMenu {...{ lane, name, board, dispatching }} />
        </Box>
        <Typography
          component="div"
          variant="body2"
          color="textSecondary"
          sx={{
            minHeight: 60,
            "& > div": { overflow: "hidden", textOverflow: "ellipsis", whiteSpace: "nowrap" },
          }}
        >
          <div>
            {notCarriedCount > 0 && (
              <Tag
                label={t("dispatch.notCarriedCount", { count: notCarriedCount })}
                tone="warning"
              />
            )}
            {driver?.isAbsent ? (
              <Tag label={t("dispatch.absent")} tone="warning" />
            ) : (
              driver?.vehicle?.name
            )}
          </div>
          <div>{`${plural("routing.stops", stops.length)} · ${formatKilograms(kg)}`}</div>
          <div>{travel}</div>
        </Typography>
        <Box
          sx={{
            display: "flex",
            alignItems: "center",
            gap: 1,
            visibility: driver ? undefined : "hidden",
          }}
        >
          <LinearProgress
            aria-label={name}
            variant="determinate"
            value={(100 * finished) / (stops.length || 1)}
            sx={{ flex: 1, borderRadius: 1 }}
          />
          <Typography variant="caption">{`${finished}/${stops.length}`}</Typography>
        </Box>
      </Box>
      {lane.shown.length ? (
        <LaneStops {...{ lane, name, dispatching, draggedRef }} />
      ) : (
        <Typography variant="body2" color="textSecondary" sx={{ m: "auto" }}>
          {t("dispatch.emptyLane")}
        </Typography>
      )}
    </Card>
  );
}
