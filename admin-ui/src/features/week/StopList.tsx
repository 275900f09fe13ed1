import { Button, Card, Typography } from "@mui/material";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef, type CSSProperties, type MouseEvent } from "react";
import { Empty } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { plural, t } from "../../i18n/catalogue";
import { dotted, formatDayOfYear, formatWeekday } from "../../i18n/format";
import { colorOf, laneName, type Coloring, type Stop } from "./stops";
import type { Selection } from "./useSelection";

const ROW_HEIGHT = 44;

interface Props {
  stops: Stop[];
  coloring: Coloring;
  selection?: Selection;
}

/** Only the stops in sight are rendered. */
export function StopList({ stops, coloring, selection }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const lastClicked = useRef<Stop>(undefined);
  // eslint-disable-next-line react-hooks/incompatible-library -- the build has no React Compiler
  const rows = useVirtualizer({
    count: stops.length,
    getScrollElement: () => box.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });

  function choose(index: number, { shiftKey }: MouseEvent) {
    const start = stops.indexOf(lastClicked.current!);
    if (shiftKey && start >= 0)
      selection?.select(stops.slice(Math.min(start, index), Math.max(start, index) + 1));
    else selection?.toggle([stops[index]!]);
    lastClicked.current = stops[index];
  }

  return (
    <Card className="week-stops" component="section" aria-label={t("week.stops")}>
      <Row sx={{ justifyContent: "space-between", minHeight: 40, pl: 1.5, pr: 0.5 }}>
        <Typography variant="h3">{plural("common.pickupCount", stops.length)}</Typography>
        {selection && (
          <Button size="small" disabled={!stops.length} onClick={() => selection.select(stops)}>
            {t("dispatch.selectShown")}
          </Button>
        )}
      </Row>
      <div ref={box} className="rows" tabIndex={selection ? undefined : 0}>
        {!stops.length && <Empty text={t("crud.noMatches")} />}
        <div style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const stop = stops[index]!;
            const { plan, lane, movedTo } = stop;
            const style = { top: start, height: ROW_HEIGHT, "--tint": colorOf(lane, coloring) };
            return (
              <label key={stop.key} style={style as CSSProperties}>
                {selection && (
                  <input
                    type="checkbox"
                    checked={selection.has(stop)}
                    readOnly
                    onClick={(event) => choose(index, event)}
                  />
                )}
                <span className="facts">
                  <b>{plan.name}</b>
                  <small>{dotted(plan.service, plan.customer)}</small>
                </span>
                {movedTo && (
                  <Tag tone="info" label={t("week.onceOn", { day: formatDayOfYear(movedTo) })} />
                )}
                <span className="facts where">
                  <b>{formatWeekday(lane.weekday)}</b>
                  <small>{laneName(lane)}</small>
                </span>
              </label>
            );
          })}
        </div>
      </div>
    </Card>
  );
}
