import { Alert, Box, Card, CardActionArea, LinearProgress, Stack, Typography } from "@mui/material";
import { useFormContext, useWatch } from "react-hook-form";
import type { Api } from "../../api/types";
import type { Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { Inputs } from "../../crud/form/Inputs";
import { Failure, Section } from "../../crud/Page";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import {
  dotted,
  editableDecimal,
  formatDayWithWeekday,
  formatDistance,
  parseDecimal,
} from "../../i18n/format";
import { serviceTarget } from "../services/services";
import { isByTicket } from "../services/tonnePrices";
import { OrderHints } from "../skips/OrderHints";
import { useNextWorkday } from "../skips/useNextWorkday";
import { costInWords } from "../usings/OrderCost";
import { Quote } from "../usings/Quote";
import { useDerived, useSettled, useSuggested } from "./formHooks";
import { hasNewPlace } from "./phoneOrder";

const f = fieldKinds<Values>();
const isNoSkip = (values: Values) => !values.isSkip;
const what = [
  f.reference("serviceId", serviceTarget, { required: true }),
  f.number("quantity", "common.quantity", { required: true, when: isNoSkip }),
];
const when = [
  f.day("date", "common.date", { required: true }),
  f.flag("isExpress", "common.express", { when: isNoSkip }),
  f.note("note", "pickups.driverNote"),
];
const fresh = { placeholderData: undefined };

export function WorkSection() {
  const values = useWatch();
  const { customerId, pickupPlaceId, serviceId, isNewPlace, siteLat, siteLon, date } = values;
  const usual = useApi<Api["UsualOrder"]>(
    `desk/customers/${customerId}/usual`,
    { pickupPlaceId: pickupPlaceId || undefined },
    { enabled: !!customerId && !isNewPlace, ...fresh },
  ).data;
  useSuggested("pickupPlaceId", isNewPlace ? null : usual?.pickupPlaceId);
  useSuggested("serviceId", usual?.serviceId);
  const isUsual = usual?.quantity && usual.serviceId === serviceId;
  useSuggested("quantity", isUsual ? editableDecimal(Number(usual.quantity)) : "1");

  const service = useApi<Api["Service"]>(`services/${serviceId}`, undefined, {
    enabled: !!serviceId,
    ...fresh,
  });
  useDerived("isSkip", service.data?.isSkip);

  const site = hasNewPlace(values) ? { lat: siteLat, lon: siteLon } : { pickupPlaceId };
  const hasSite = Object.values(site).every(Boolean);
  const goesByRounds = !!service.data?.needsPickup && !service.data.isSkip;
  const quantity = parseDecimal(values.quantity ?? "");
  const { query, isSettled } = useSettled({ quantity: Number(quantity) > 0 && quantity });
  const days = useApi<Api["OfferedDay"][]>(
    "desk/days",
    { ...query, ...site, serviceId, customerId: customerId || undefined },
    { enabled: goesByRounds && hasSite && isSettled, ...fresh },
  );
  const isChoosingDay = service.isLoading || days.isLoading || !isSettled;
  const offered = goesByRounds && hasSite ? days.data : undefined;
  const workday = useNextWorkday();
  const best = offered?.find((day) => !day.isDueAnyway);
  useSuggested("date", isChoosingDay ? null : (best?.date ?? workday));
  const chosen = offered?.find((day) => day.date === date);
  useDerived("driverId", chosen?.driver.id);
  useDerived("isChoosingDay", isChoosingDay);

  return (
    <Section title={t("desk.whatAndWhen")}>
      <Stack spacing={2}>
        <Inputs fields={what} />
        {days.isLoading && <LinearProgress aria-label={t("common.loading")} />}
        {!!days.error && <Failure {...days} />}
        {!!offered?.length && (
          <Days days={offered} isByTheTonne={!!service.data && isByTicket(service.data)} />
        )}
        {offered && !chosen && (
          <Alert severity="warning">
            {t(offered.length ? "desk.noRoundThatDay" : "desk.noRound")}
          </Alert>
        )}
        <Inputs fields={when} />
      </Stack>
      {service.data && (service.data.isSkip ? <OrderHints /> : <Quote />)}
    </Section>
  );
}

function Days({ days, isByTheTonne }: { days: Api["OfferedDay"][]; isByTheTonne: boolean }) {
  const { setValue } = useFormContext();
  const chosen: string = useWatch({ name: "date" });
  return (
    <Box
      role="group"
      aria-label={t("desk.passingDays")}
      sx={{ display: "grid", gap: 1, gridTemplateColumns: "repeat(auto-fill, minmax(170px, 1fr))" }}
    >
      {days.map(({ date, driver, roundName, detourMetres, cost, isDueAnyway }) => (
        <Card
          key={date}
          sx={date === chosen ? { outline: "2px solid", outlineColor: "primary.main" } : undefined}
        >
          <CardActionArea
            aria-pressed={date === chosen}
            onClick={() => setValue("date", date, { shouldValidate: true })}
            sx={{ p: 1.5, height: "100%", display: "grid", placeContent: "start" }}
          >
            <Typography sx={{ fontWeight: 650 }}>{formatDayWithWeekday(date)}</Typography>
            <Typography>{driver.fullname}</Typography>
            <Typography variant="body2" color="textSecondary">
              {dotted(roundName, `+${formatDistance(detourMetres)}`)}
            </Typography>
            <Typography sx={{ fontWeight: 600 }}>{costInWords(cost, isByTheTonne)}</Typography>
            <div>{isDueAnyway && <Tag label={t("desk.dueAnyway")} tone="warning" />}</div>
          </CardActionArea>
        </Card>
      ))}
    </Box>
  );
}
