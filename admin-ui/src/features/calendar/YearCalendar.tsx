import { Box, Button, Typography } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { get } from "../../api/client";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { Empty, Loaded } from "../../crud/Page";
import { PrintButton, PrintSheet } from "../../crud/PrintSheet";
import { Row } from "../../crud/Row";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { addDays, monthStart, weekdayOf } from "../../i18n/days";
import { dotted, formatMonthName, formatWeekday } from "../../i18n/format";
import { addressOf } from "../../ui/address";
import "./year.css";

const COLORS = ["#12704e", "#1d5fae", "#935400", "#7b3fa0", "#b3261e", "#3d4a44"];

/** Each service of the place's plans, orders and skips, with its days. The letter tells them apart on paper without colour. */
async function servicesAt(pickupPlaceId: number, year: number) {
  const inYear = { pickupPlaceId, fromDate: `${year}-01-01`, toDate: `${year}-12-31` };
  const [plans, orders, hires] = await Promise.all([
    get<Api["ServicePlan"][]>("servicePlans", { pickupPlaceId }),
    get<Api["ServiceUsing"][]>("serviceUsings", inYear),
    get<Api["SkipHire"][]>("skipHires", { pickupPlaceId, toDate: inYear.toDate }),
  ]);
  const names = new Map(
    [...plans, ...orders, ...hires].map(({ service }) => [service.id, service.name]),
  );
  const state = ["planned", "done", "failed"];
  const services = await Promise.all(
    [...names].map(async ([serviceId, name]) => {
      const days = await get<Api["CalendarDay"][]>("calendar", {
        filter: { ...inYear, state, serviceId },
      });
      const withoutTrip = orders.filter(
        (order) => order.serviceId === serviceId && !order.state && !order.isCancelled,
      );
      return { name, days: new Set([...days, ...withoutTrip].map(({ date }) => date)) };
    }),
  );
  return services
    .filter(({ days }) => days.size)
    .map((service, index) => ({
      ...service,
      mark: (
        <b key={index} style={{ background: COLORS[index % COLORS.length] }}>
          {String.fromCharCode(65 + index)}
        </b>
      ),
    }));
}

export function YearCalendar({ record: place }: { record: Api["PickupPlace"] }) {
  const thisYear = Number(today().slice(0, 4));
  const [state, change] = useUrlState({ year: String(thisYear) });
  const year = Number(state.year) || thisYear;
  const query = useQuery({
    queryKey: ["year", place.id, year],
    queryFn: () => servicesAt(place.id, year),
  });
  return (
    <Box sx={{ display: "grid", gap: 2, p: 2 }}>
      <Row>
        {[thisYear, thisYear + 1].map((each) => (
          <Button
            key={each}
            variant={each === year ? "contained" : "text"}
            onClick={() => change({ year: String(each) })}
          >
            {each}
          </Button>
        ))}
        <Box sx={{ flex: 1 }} />
        {!!query.data?.length && <PrintButton />}
      </Row>
      <Loaded query={query}>
        {(services) =>
          services.length ? (
            <>
              <Year {...{ year, services }} />
              <PrintSheet>
                <h1>
                  {dotted(`${t("calendar.yearCalendar")} ${year}`, place.name, addressOf(place))}
                </h1>
                <Year {...{ year, services }} />
              </PrintSheet>
            </>
          ) : (
            <Empty text={t("calendar.emptyYear")} />
          )
        }
      </Loaded>
    </Box>
  );
}

function Year({
  year,
  services,
}: {
  year: number;
  services: Awaited<ReturnType<typeof servicesAt>>;
}) {
  const months = Array.from({ length: 12 }, (_, later) => monthStart(`${year}-01-01`, later));
  const daysOf = (first: string) =>
    Array.from({ length: 31 }, (_, later) => addDays(first, later)).filter(
      (day) => day < monthStart(first, 1),
    );
  return (
    <div className="year">
      <p>
        {services.map(({ name, mark }) => (
          <span key={mark.key}>
            {mark} {name}
          </span>
        ))}
      </p>
      {months.map((first) => (
        <section key={first}>
          <Typography variant="h3" component="h2">
            {formatMonthName(first)}
          </Typography>
          {[1, 2, 3, 4, 5, 6, 7].map((weekday) => (
            <small key={weekday}>{formatWeekday(weekday).slice(0, 3)}</small>
          ))}
          {daysOf(first).map((day) => (
            <time key={day} dateTime={day} style={{ gridColumn: weekdayOf(day) }}>
              {Number(day.slice(8))}
              <span>{services.map(({ days, mark }) => days.has(day) && mark)}</span>
            </time>
          ))}
        </section>
      ))}
    </div>
  );
}
