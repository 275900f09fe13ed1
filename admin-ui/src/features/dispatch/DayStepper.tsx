import ChevronLeft from "@mui/icons-material/ChevronLeft";
import ChevronRight from "@mui/icons-material/ChevronRight";
import { Button, IconButton, Typography } from "@mui/material";
import { today } from "../../api/installation";
import { DayField } from "../../crud/DayField";
import { t } from "../../i18n/catalogue";
import { addDays, asUtc, weekdayOf } from "../../i18n/days";
import { formatWeekday } from "../../i18n/format";
import { hasModifier, useKeys } from "./useBoardKeys";

/** The board's day, with arrows on the screen and on the keyboard. */
export function DayStepper({ date, onChange }: { date: string; onChange(date: string): void }) {
  // The address may hold anything.
  const isDate = !Number.isNaN(asUtc(date).getTime());
  const step = (days: number) => onChange(addDays(isDate ? date : today(), days));
  useKeys((event) => {
    const days = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // The map pans with them. In a list, a slip of the finger must not cost the selection.
    const isTaken = (event.target as Element).closest(".map, [role=listbox]");
    if (days && !isTaken && !hasModifier(event) && !event.shiftKey) step(days);
  });
  return (
    <>
      <Typography color="textSecondary" sx={{ display: { xs: "none", sm: "block" } }}>
        {isDate && formatWeekday(weekdayOf(date), "long")}
      </Typography>
      <IconButton aria-label={t("timeline.previousDay")} onClick={() => step(-1)}>
        <ChevronLeft />
      </IconButton>
      <DayField label={t("common.date")} value={date} onChange={onChange} />
      <IconButton aria-label={t("timeline.nextDay")} onClick={() => step(1)}>
        <ChevronRight />
      </IconButton>
      <Button variant="outlined" onClick={() => onChange(today())}>
        {t("tabs.TODAY")}
      </Button>
    </>
  );
}
