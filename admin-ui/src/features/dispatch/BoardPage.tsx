import Undo from "@mui/icons-material/Undo";
import { Box, Button, Card, Chip, TextField, Typography } from "@mui/material";
import { useDeferredValue, useMemo, useState } from "react";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { Loaded, Page } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { Attention } from "./Attention";
import { BoardMap } from "./BoardMap";
import { BoardNotices } from "./BoardNotices";
import { DayStepper } from "./DayStepper";
import { DoubtfulMoveDialog } from "./DoubtfulMoveDialog";
import { LaneRows } from "./LaneRows";
import { lanesOf, openPickupsOf } from "./lanes";
import { isAtRisk } from "./LaneStatus";
import { PlanDialog } from "./PlanDialog";
import { SelectionBar } from "./SelectionBar";
import { useBoard } from "./useBoard";
import { useBoardKeys } from "./useBoardKeys";
import { useDispatching } from "./useDispatching";
import { useExpansion } from "./useExpansion";
import "./board.css";
import "./timeline.css";

export default function BoardPage() {
  const [{ date }, change] = useUrlState({ date: today() });
  const query = useBoard(date);
  return (
    <div className="board-page">
      <Page
        title={t("dispatch.title")}
        actions={<DayStepper date={date} onChange={(date) => change({ date })} />}
      >
        <Loaded query={query}>{(board) => <Board key={board.date} board={board} />}</Loaded>
      </Page>
    </div>
  );
}

function Board({ board }: { board: Api["Board"] }) {
  const [typed, setTyped] = useState("");
  const [isPlanning, setPlanning] = useState(false);
  const [wantsAtRisk, setWantsAtRisk] = useState(false);
  const filter = useDeferredValue(typed);
  const lanes = useMemo(() => lanesOf(board, filter), [board, filter]);
  const atRisk = lanes.filter(isAtRisk);
  const listed = wantsAtRisk && atRisk.length ? atRisk : lanes;
  const dispatching = useDispatching(board);
  const expansion = useExpansion(lanes);
  useBoardKeys(lanes, dispatching);

  function rememberPlan(undoKey: string) {
    dispatching.remember(undoKey);
    dispatching.clear();
  }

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
        {atRisk.length > 0 && (
          <Chip
            label={t("timeline.atRisk", { count: atRisk.length })}
            color="error"
            variant={wantsAtRisk ? "filled" : "outlined"}
            aria-pressed={wantsAtRisk}
            onClick={() => setWantsAtRisk(!wantsAtRisk)}
          />
        )}
        {!dispatching.isReadOnly && (
          <>
            <Button
              onClick={() =>
                dispatching.select(openPickupsOf(listed.flatMap((lane) => lane.shown)), true)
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
        <LaneRows {...{ board, lanes, listed, expansion, dispatching }} />
        <Card className="board-map">
          <BoardMap
            date={board.date}
            lanes={lanes}
            picked={expansion.picked.filter((lane) => listed.includes(lane))}
            dispatching={dispatching}
          />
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
            height: 44,
            lineHeight: "44px",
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
