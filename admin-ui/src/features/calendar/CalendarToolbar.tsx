import ChevronLeft from "@mui/icons-material/ChevronLeft";
import ChevronRight from "@mui/icons-material/ChevronRight";
import {
  Box,
  Button,
  Checkbox,
  FormControlLabel,
  IconButton,
  ToggleButton,
  ToggleButtonGroup,
  Typography,
} from "@mui/material";
import { today } from "../../api/installation";
import { seesOffice } from "../../api/rights";
import { Row } from "../../crud/Row";
import { TargetSelect } from "../../crud/TargetSelect";
import { keysIn, t, type NameIn } from "../../i18n/catalogue";
import { formatDay, formatDayWithWeekday, formatMonth } from "../../i18n/format";
import { driverTarget } from "../accounts/users";
import { customerTarget } from "../customers/work";
import { VIEWS, type useCalendarState } from "./useCalendarState";
import { KIND_COLORS } from "./useEvents";

export function CalendarToolbar({
  view,
  date,
  period,
  hidden,
  driverId,
  customerId,
  change,
  step,
}: ReturnType<typeof useCalendarState>) {
  const titles = {
    month: formatMonth(date),
    week: `${formatDay(period.fromDate)} – ${formatDay(period.toDate)}`,
    day: formatDayWithWeekday(date),
  };
  const toggle = (kind: string, isShown: boolean) =>
    change({
      hidden: (isShown ? hidden.filter((other) => other !== kind) : [...hidden, kind]).join(),
    });
  return (
    <>
      <Row>
        {(Object.keys(keysIn("kinds")) as NameIn<"kinds">[]).map((kind) => (
          <FormControlLabel
            key={kind}
            label={t(`kinds.${kind}`)}
            sx={{ my: -0.5 }}
            control={
              <Checkbox
                checked={!hidden.includes(kind)}
                onChange={(_, isShown) => toggle(kind, isShown)}
                sx={{ "&.Mui-checked": { color: KIND_COLORS[kind] } }}
              />
            }
          />
        ))}
        <Box sx={{ ml: "auto", display: { xs: "none", lg: "block" } }} />
        {seesOffice() && (
          <TargetSelect
            target={driverTarget}
            value={driverId}
            onChange={(id) => change({ driverId: id })}
          />
        )}
        {seesOffice() && (
          <TargetSelect
            target={customerTarget}
            value={customerId}
            onChange={(id) => change({ customerId: id })}
          />
        )}
      </Row>
      <Row>
        <Button variant="outlined" onClick={() => change({ date: today() })}>
          {t("tabs.TODAY")}
        </Button>
        <IconButton aria-label={t("calendar.previous")} onClick={() => step(-1)}>
          <ChevronLeft />
        </IconButton>
        <IconButton aria-label={t("calendar.next")} onClick={() => step(1)}>
          <ChevronRight />
        </IconButton>
        <Typography variant="h2" aria-live="polite" sx={{ flex: "1 0 auto" }}>
          {titles[view]}
        </Typography>
        <ToggleButtonGroup
          size="small"
          color="primary"
          exclusive
          aria-label={t("calendar.view")}
          value={view}
        >
          {VIEWS.map((name) => (
            <ToggleButton key={name} value={name} onClick={() => change({ view: name })}>
              {t(`calendar.views.${name}`)}
            </ToggleButton>
          ))}
        </ToggleButtonGroup>
      </Row>
    </>
  );
}
