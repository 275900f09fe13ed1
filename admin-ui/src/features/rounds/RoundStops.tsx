import { Box } from "@mui/material";
import type { Api } from "../../api/types";
import { RecordLink } from "../../crud/fields/references";
import { Section } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { t } from "../../i18n/catalogue";
import { PlainMap } from "../../ui/PlainMap";
import { PlanSchedule } from "./PlanSchedule";
import { useRoundPlans } from "./useRoundPlans";

const HEIGHT = 520;

export function RoundStops({ record }: { record: Api["Round"] }) {
  const plans = useRoundPlans(record.servicePlanIds);
  const stops = record.servicePlanIds
    .flatMap((id) => plans.get(id) ?? [])
    .map((plan, index) => ({ plan, mark: String(index + 1) }));
  const pins = stops.flatMap(({ plan: { pickupPlace: place }, mark }) =>
    place.lat === null || place.lon === null
      ? []
      : { lat: place.lat, lon: place.lon, title: place.name, mark },
  );
  if (!stops.length) return null;
  return (
    <Section title={t("rounds.stops")}>
      <Box sx={{ display: "grid", gap: 2, gridTemplateColumns: { xs: "100%", lg: "3fr 2fr" } }}>
        <PlainTable
          label={t("rounds.stops")}
          rows={stops}
          maxHeight={HEIGHT}
          columns={[
            { label: "rounds.position", isNumeric: true, show: ({ mark }) => mark },
            {
              label: "common.place",
              show: ({ plan }) => (
                <RecordLink resource="servicePlans" id={plan.id}>
                  {plan.pickupPlace.name}
                </RecordLink>
              ),
            },
            { label: "common.service", show: ({ plan }) => plan.service.name },
            {
              label: "plans.frequency",
              show: ({ plan }) => <PlanSchedule plan={plan} weekday={record.weekday} />,
            },
          ]}
        />
        <PlainMap
          label={t("rounds.stops")}
          pins={pins}
          line={pins.map(({ lat, lon }) => [lat, lon])}
          height={HEIGHT}
        />
      </Box>
    </Section>
  );
}
