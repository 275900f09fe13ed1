import FullCalendar from "@fullcalendar/react";
import dayGrid from "@fullcalendar/react/daygrid";
import interaction from "@fullcalendar/react/interaction";
import allLocales from "@fullcalendar/react/locales-all";
import theme from "@fullcalendar/react/themes/classic";
import { Alert, Card, LinearProgress, useMediaQuery } from "@mui/material";
import { useState } from "react";
import { useNavigate } from "react-router";
import { put } from "../../api/client";
import { today } from "../../api/installation";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Failure, Page } from "../../crud/Page";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";
import { formatDayWithWeekday } from "../../i18n/format";
import { region } from "../../i18n/locale";
import { showSuccess } from "../../ui/toastStore";
import { CalendarToolbar } from "./CalendarToolbar";
import { DayList } from "./DayList";
import { HolidayDialog, type Holiday } from "./HolidayDialog";
import { useDayNotes } from "./useDayNotes";
import { FeedDialog } from "./FeedDialog";
import { useCalendarState } from "./useCalendarState";
import { useEvents } from "./useEvents";
import { useWorkload } from "./useWorkload";
import "@fullcalendar/react/skeleton.css";
import "@fullcalendar/react/themes/classic/theme.css";
import "@fullcalendar/react/themes/classic/palette.css";
import "./calendar.css";

const STORED_DAYS = 56;

export default function CalendarPanel() {
  const navigate = useNavigate();
  const calendar = useCalendarState();
  const { view, date, filter, period, change } = calendar;
  const isPhone = useMediaQuery((look) => look.breakpoints.down("sm"), { noSsr: true });
  const events = useEvents(
    { ...filter, ...period },
    { month: 4, week: 24, day: 0 }[view],
    isPhone && view !== "day",
  );
  const notes = useDayNotes(period);
  const workload = useWorkload(calendar, isPhone);
  const [holiday, setHoliday] = useState<Holiday>();
  const move = useAction(async ({ pickup, day }: { pickup: Api["Pickup"]; day: string }) => {
    await put(`pickups/${pickup.id}`, { date: day, version: pickup.version });
    showSuccess(t("calendar.moved", { day: formatDayWithWeekday(day) }));
  });

  return (
    <Page title={t("calendar.title")} actions={can("read", "calendarFeed") && <FeedDialog />}>
      <CalendarToolbar {...calendar} />
      {events.error && <Failure {...events} />}
      {period.toDate > addDays(today(), STORED_DAYS) && (
        <Alert severity="info" role="note">
          {t("calendar.projectedHint")}
        </Alert>
      )}
      <Card className="calendar">
        <LinearProgress
          aria-label={t("common.loading")}
          sx={{ height: 2, visibility: events.isFetching ? "visible" : "hidden" }}
        />
        <FullCalendar
          key={`${view} ${date}`}
          plugins={[dayGrid, interaction, theme]}
          locales={allLocales}
          locale={region}
          initialView={{ month: "dayGridMonth", week: "dayGridWeek", day: "dayGridDay" }[view]}
          initialDate={date}
          now={today()}
          timeZone="UTC"
          firstDay={1}
          weekNumbers
          weekNumberFormat={{ week: "numeric" }}
          weekNumberCalculation="ISO"
          fixedWeekCount={false}
          headerToolbar={false}
          borderless
          height="auto"
          events={[...notes, ...workload, ...(events.data ?? [])]}
          eventOrder="rank,title"
          eventInteractive
          dayCellClass={`calendar-day calendar-${view}`}
          navLinks
          navLinkDayClick={(day) => change({ view: "day", date: day.toISOString().slice(0, 10) })}
          navLinkWeekClick={(day) => change({ view: "week", date: day.toISOString().slice(0, 10) })}
          dateClick={({ dateStr }) =>
            can("create", "serviceUsings")
              ? navigate(
                  pathTo.create("serviceUsings", { date: dateStr, customerId: filter.customerId }),
                )
              : change({ view: "day", date: dateStr })
          }
          eventClick={({ event }) => {
            const { pickup, closureId, isHoliday, isWorkload } = event.extendedProps;
            if (pickup) void navigate(pathTo.show("pickups", pickup.id));
            else if (isWorkload) void navigate(`/board?date=${event.startStr}`);
            else if (closureId) void navigate(pathTo.show("closures", closureId));
            else if (isHoliday && can("decide_holiday", "closures"))
              setHoliday({ date: event.startStr, name: event.title });
            else change({ view: "day", date: event.startStr });
          }}
          eventDrop={({ event, revert }) =>
            move.mutate(
              { pickup: event.extendedProps.pickup, day: event.startStr },
              { onError: revert },
            )
          }
        />
      </Card>
      {holiday && <HolidayDialog holiday={holiday} onClose={() => setHoliday(undefined)} />}
      {view === "day" && (
        <DayList key={JSON.stringify([date, filter])} filter={{ ...filter, ...period }} />
      )}
    </Page>
  );
}
