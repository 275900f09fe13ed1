import FullCalendar, { type EventApi } from "@fullcalendar/react";
import dayGrid from "@fullcalendar/react/daygrid";
import interaction from "@fullcalendar/react/interaction";
import cs from "@fullcalendar/react/locales/cs";
import en from "@fullcalendar/react/locales/en-gb";
import theme from "@fullcalendar/react/themes/classic";
import ChevronLeft from "@mui/icons-material/ChevronLeft";
import ChevronRight from "@mui/icons-material/ChevronRight";
import { Button, Card, Checkbox, FormControlLabel, Typography } from "@mui/material";
import { useState } from "react";
import { Page } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { monthStart } from "../../i18n/days";
import { formatMonth } from "../../i18n/format";
import { locale } from "../../i18n/locale";
import { daysAhead } from "../invented/random";
import { useSample } from "../server/client";
import { withId } from "../server/listing";
import { IconAction } from "../widgets/controls";
import { titleAt } from "../widgets/format";
import { CALENDARS, type CalendarEvent, type CalendarName } from "./data";
import { EventDialog, newEventOn, saveEvent } from "./EventDialog";
import "@fullcalendar/react/skeleton.css";
import "@fullcalendar/react/themes/classic/theme.css";
import "@fullcalendar/react/themes/classic/palette.css";
import "../../features/calendar/calendar.css";

const COLORS = {
  Business: "#2b6cb8",
  Holiday: "#1b805b",
  Personal: "#bb3e36",
  Family: "#a86400",
  ETC: "#7a56b8",
};

const DAY_MS = 86_400_000;

// The calendar runs in UTC, so its instants read as the wall clock.
const onTheWall = (date: Date | null) => date?.toISOString().slice(0, 16);
// The calendar gives no end for an all-day event that starts and ends on one date.
const endOf = ({ start, end }: EventApi) => end ?? new Date(start!.getTime() + DAY_MS);
// An event's `url` is left out, or a click would leave the page.
const drawn = ({ id, title, start, end, allDay, extendedProps }: CalendarEvent) => ({
  ...{ title, start, end, allDay },
  id: String(id),
  color: COLORS[extendedProps.calendar],
});

export default function CalendarPage() {
  const today = daysAhead(0);
  const [month, setMonth] = useState(today);
  const [shown, setShown] = useState<CalendarName[]>([...CALENDARS]);
  const [edited, setEdited] = useState<Partial<CalendarEvent>>();
  const events =
    useSample<CalendarEvent[]>("/apps/calendar/events", { calendars: shown.join() }).data ?? [];
  const move = useAction((event: EventApi) =>
    saveEvent({
      id: Number(event.id),
      start: onTheWall(event.start),
      end: onTheWall(endOf(event)),
    }),
  );
  const create = (
    <Button variant="contained" onClick={() => setEdited(newEventOn(today))}>
      {t("samples.calendar.create")}
    </Button>
  );
  return (
    <Page title={titleAt("/apps/calendar")} actions={create}>
      <Row sx={{ gap: 0 }}>
        <IconAction
          label={t("samples.words.previous")}
          onClick={() => setMonth(monthStart(month, -1))}
        >
          <ChevronLeft />
        </IconAction>
        <IconAction label={t("samples.words.next")} onClick={() => setMonth(monthStart(month, 1))}>
          <ChevronRight />
        </IconAction>
        <Typography variant="h2" sx={{ flex: "1 0 200px", ml: 1 }}>
          {formatMonth(month)}
        </Typography>
        {CALENDARS.map((name) => (
          <FormControlLabel
            key={name}
            label={t(`samples.calendar.names.${name}`)}
            checked={shown.includes(name)}
            onChange={(_, isOn) =>
              setShown(isOn ? [...shown, name] : shown.filter((other) => other !== name))
            }
            control={<Checkbox sx={{ "&.Mui-checked": { color: COLORS[name] } }} />}
          />
        ))}
      </Row>
      <Card className="calendar">
        <FullCalendar
          key={month}
          plugins={[dayGrid, interaction, theme]}
          locale={locale === "cs" ? cs : en}
          initialDate={month}
          now={today}
          timeZone="UTC"
          height="auto"
          headerToolbar={false}
          fixedWeekCount={false}
          dayCellClass="calendar-month"
          borderless
          editable
          eventInteractive
          events={events.map(drawn)}
          dateClick={({ dateStr }) => setEdited(newEventOn(dateStr))}
          eventClick={({ event }) => setEdited(withId(events, event.id))}
          eventChange={({ event }) => move.mutate(event)}
        />
      </Card>
      {edited && <EventDialog event={edited} onClose={() => setEdited(undefined)} />}
    </Page>
  );
}
