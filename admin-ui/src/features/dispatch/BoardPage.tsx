import Undo from "@mui/icons-material/Undo";
import { Box, Button, Card, TextField, Typography } from "@mui/material";
import { useDeferredValue, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { DayField } from "../../crud/DayField";
import { Loaded, Page } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { Attention } from "./Attention";
import { BoardMap } from "./BoardMap";
import { BoardNotices } from "./BoardNotices";
import { DoubtfulMoveDialog } from "./DoubtfulMoveDialog";
import { LaneColumn } from "./LaneColumn";
import { lanesOf, openPickupsOf, type BoardPickup } from "./lanes";
import { PlanDialog } from "./PlanDialog";
import { SelectionBar } from "./SelectionBar";
import { useBoard } from "./useBoard";
import { useDispatching } from "./useDispatching";
import "./board.css";

export default function BoardPage() {
  const [{ date }, change] = useUrlState({ date: today() });
  const query = useBoard(date);
  return (
    <div className="board-page">
      <Page
        title={t("dispatch.title")}
        actions={
          <DayField label={t("common.date")} value={date} onChange={(date) => change({ date })} />
        }
      >
        <Loaded query={query}>{(board) => <Board key={board.date} board={board} />}</Loaded>
      </Page>
    </div>
  );
}

function Board({ board }: { board: Api["Board"] }) {
  const [typed, setTyped] = useState("");
  const [isPlanning, setPlanning] = useState(false);
  const filter = useDeferredValue(typed);
  const lanes = useMemo(() => lanesOf(board, filter), [board, filter]);
  const dispatching = useDispatching(board);
  const draggedRef = useRef<BoardPickup[]>([]);

  function rememberPlan(undoKey: string) {
    dispatching.remember(undoKey);
    dispatching.clear();
  }

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (dispatching.isReadOnly) return;
    if ((event.target as Element).closest("input, textarea, [role=dialog], [role=menu]")) return;
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    // By position, since the Czech top row gives letters.
    const lane = lanes[Number(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1])];
    if (hasModifier && event.key === "z") dispatching.undo();
    else if (hasModifier) return;
    else if (lane && !lane.driver?.isAbsent)
      dispatching.assign(dispatching.selected, lane.driverId);
    else if (event.key === "p") dispatching.togglePins(dispatching.selected);
    else if (event.key === "Escape") dispatching.clear();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  return (
    <>
      <Attention onAssigned={dispatching.remember} />
      <Row>
        <TextField
          type="search"
          label={t("dispatch.filter")}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          sx={{ flex: "0 1 260px" }}
        />
        {!dispatching.isReadOnly && (
          <>
            <Button
              onClick={() =>
                dispatching.select(openPickupsOf(lanes.flatMap((lane) => lane.shown)), true)
              }
            >
              {t("dispatch.selectShown")}
            </Button>
            <Box sx={{ flex: 1 }} />
            <Button
              color="inherit"
              startIcon={<Undo />}
              disabled={!dispatching.canUndo || dispatching.isBusy}
              onClick={dispatching.undo}
            >
              {t("dispatch.undo")}
            </Button>
            <Button variant="contained" onClick={() => setPlanning(true)}>
              {t("dispatch.plan")}
            </Button>
          </>
        )}
      </Row>
      <BoardNotices dispatching={dispatching} />
      <div className="board" aria-busy={dispatching.isBusy}>
        <div className="lanes">
          {lanes.map((lane, index) => (
            <LaneColumn
              key={lane.driverId}
              shortcut={index}
              {...{ lane, board, dispatching, draggedRef }}
            />
          ))}
        </div>
        <Card className="board-map">
          <BoardMap lanes={lanes} dispatching={dispatching} />
        </Card>
      </div>
      {dispatching.selected.length ? (
        <SelectionBar lanes={lanes} dispatching={dispatching} />
      ) : (
        <Typography
          variant="body2"
          color="textSecondary"
          sx={{
            display: { xs: "none", md: "block" },
            flex: "none",
            height: 52,
            lineHeight: "52px",
          }}
          noWrap
        >
          {t(dispatching.isReadOnly ? "dispatch.readOnly" : "dispatch.keys")}
        </Typography>
      )}
      {dispatching.doubtfulMove && (
        <DoubtfulMoveDialog {...dispatching.doubtfulMove} onSettle={dispatching.settleMove} />
      )}
      {isPlanning && (
        <PlanDialog board={board} onApplied={rememberPlan} onClose={() => setPlanning(false)} />
      )}
    </>
  );
}
