import Design from "@mui/icons-material/AutoAwesomeOutlined";
import Earlier from "@mui/icons-material/ChevronLeft";
import Later from "@mui/icons-material/ChevronRight";
import {
  Button,
  IconButton,
  Paper,
  ToggleButton,
  ToggleButtonGroup,
  Typography,
} from "@mui/material";
import { useCallback, useDeferredValue, useMemo, useState } from "react";
import { can } from "../../api/rights";
import { Empty, Loaded, Page } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { useUrlState } from "../../crud/useUrlState";
import { plural, t } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";
import { formatDay, formatDayOfYear } from "../../i18n/format";
import { DesignDialog } from "./DesignDialog";
import { MoveDialog } from "./MoveDialog";
import { StopList } from "./StopList";
import { filtered, NO_FILTER, stopsOf, type Coloring, type Week } from "./stops";
import { useSelection } from "./useSelection";
import { WeekFilters } from "./WeekFilters";
import { WeekGrid } from "./WeekGrid";
import { WeekMap } from "./WeekMap";
import "./week.css";

const DEFAULTS = { ...NO_FILTER, date: "", coloring: "day" };
type State = typeof DEFAULTS;

export default function WeekPage() {
  const [state, change] = useUrlState(DEFAULTS);
  const query = useApi<Week>("rounds/week", { date: state.date || undefined });
  const [isDesigning, setDesigning] = useState(false);
  const week = query.data;
  const show = (date: string) => change({ date });
  return (
    <div className="week-page" aria-busy={query.isFetching}>
      <Page
        title={t("week.title")}
        actions={
          <>
            {week && <WeekSwitch week={week} onChange={show} />}
            {can("design", "rounds") && (
              <Button variant="contained" startIcon={<Design />} onClick={() => setDesigning(true)}>
                {t("week.design")}
              </Button>
            )}
          </>
        }
      >
        <Loaded query={query}>
          {(week) =>
            week.lanes.length ? (
              <WeekPanel {...{ week, state, change }} />
            ) : (
              <Empty text={t("week.empty")} />
            )
          }
        </Loaded>
      </Page>
      {isDesigning && <DesignDialog onApplied={show} onClose={() => setDesigning(false)} />}
    </div>
  );
}

function WeekSwitch({ week, onChange }: { week: Week; onChange(date: string): void }) {
  const { fromDate, number, weeks, lanes } = week;
  const overfull = lanes.filter((lane) => lane.figures.isOverfull).length;
  // The two buttons go to and fro between one pair of weeks.
  const [first] = useState(weeks);
  const other = addDays(fromDate, weeks === first ? 7 : -7);
  return (
    <>
      {overfull > 0 && <Tag tone="error" label={t("week.overfullCount", { count: overfull })} />}
      <Row sx={{ flexWrap: "nowrap", gap: 0 }}>
        <IconButton aria-label={t("week.earlier")} onClick={() => onChange(addDays(fromDate, -7))}>
          <Earlier />
        </IconButton>
        <Typography>
          {t("week.numbered", {
            number,
            from: formatDayOfYear(fromDate),
            to: formatDay(addDays(fromDate, 6)),
          })}
        </Typography>
        <IconButton aria-label={t("week.later")} onClick={() => onChange(addDays(fromDate, 7))}>
          <Later />
        </IconButton>
      </Row>
      <ToggleButtonGroup
        exclusive
        size="small"
        aria-label={t("rounds.weeks")}
        value={weeks}
        onChange={(_, chosen) => chosen && onChange(other)}
      >
        <ToggleButton value="even">{t("week.even")}</ToggleButton>
        <ToggleButton value="odd">{t("week.odd")}</ToggleButton>
      </ToggleButtonGroup>
    </>
  );
}

interface PanelProps {
  week: Week;
  state: State;
  change(changes: Partial<State>): void;
}

function WeekPanel({ week, state, change }: PanelProps) {
  const { weekday, city, service, lane } = state;
  const q = useDeferredValue(state.q);
  const coloring: Coloring = state.coloring === "round" ? "round" : "day";
  const filter = useMemo(
    () => ({ q, weekday, city, service, lane }),
    [q, weekday, city, service, lane],
  );
  const stops = useMemo(() => stopsOf(week), [week]);
  const shown = useMemo(() => filtered(stops, filter), [stops, filter]);
  const ownSelection = useSelection(stops);
  const selection = can("move", "rounds") ? ownSelection : undefined;
  // What was selected when the dialog opened, since the move changes the week beneath it.
  const [moving, setMoving] = useState<typeof stops>();
  // eslint-disable-next-line react-hooks/exhaustive-deps -- it reads the address afresh each time
  const onFilter = useCallback((changes: Partial<State>) => change(changes), []);

  return (
    <>
      <WeekFilters {...{ week, filter, coloring }} onChange={change} />
      <div className="week">
        <WeekGrid {...{ week, coloring, weekday, lane, onFilter }} />
        <WeekMap stops={shown} view={JSON.stringify(filter)} {...{ coloring, selection }} />
        <StopList stops={shown} {...{ coloring, selection }} />
      </div>
      {week.lanes.some((each) => each.figures.travel === "straight") && (
        <Typography variant="caption" color="textSecondary">
          {t("routing.straight")}
        </Typography>
      )}
      {!!selection?.selected.length && (
        <Paper elevation={6} className="week-selection">
          <Typography role="status" sx={{ fontWeight: 600 }}>
            {t("week.selected", { stops: plural("common.pickupCount", selection.selected.length) })}
          </Typography>
          <Button variant="contained" onClick={() => setMoving(selection.selected)}>
            {t("week.move")}
          </Button>
          <Button color="inherit" onClick={selection.clear}>
            {t("crud.unselect")}
          </Button>
        </Paper>
      )}
      {moving && (
        <MoveDialog
          week={week}
          stops={moving}
          onMoved={(fromDate) => {
            ownSelection.clear();
            if (fromDate > addDays(week.fromDate, 6)) change({ date: fromDate });
          }}
          onClose={() => setMoving(undefined)}
        />
      )}
    </>
  );
}
