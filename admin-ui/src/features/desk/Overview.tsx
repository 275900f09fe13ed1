import { Box, Button, Typography } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { getPage } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo, type Stored, type Values } from "../../crud/descriptor";
import { Columns, Loaded, Section } from "../../crud/Page";
import { MapCard } from "../../crud/show/MapCard";
import { useApi } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { dotted, formatInstant, formatDay, formatNumber, times } from "../../i18n/format";
import { balanceOf } from "../customers/balance";
import { PlanSchedule } from "../rounds/PlanSchedule";
import { HireStateTag, nextJobInWords, StandingFor } from "../skips/HireFacts";
import { LinkedRow } from "./LinkedRow";
import { Timeline } from "./Timeline";
import { Visits } from "./Visits";

type Customer = Api["Customer"];
const SHOWN = 3;
// In a single column, the balance and the pickups come before the rest of both.
const column = {
  display: { xs: "contents", lg: "grid" },
  gridTemplateColumns: "minmax(0, 1fr)",
  gap: 2,
};

/** The answer to "Did you come, and what do I owe?" */
export function Overview({ record: customer }: { record: Customer }) {
  const customerId = customer.id;
  const query = useApi<Api["CustomerOverview"]>(`desk/customers/${customerId}`, undefined, {
    placeholderData: undefined,
    refetchInterval: 60_000,
  });
  if (customer.mergedIntoId) return null;
  return (
    <Box
      key={customerId}
      sx={{
        display: "grid",
        gap: 2,
        alignItems: "start",
        gridTemplateColumns: { xs: "minmax(0, 1fr)", lg: "minmax(0, 1fr) minmax(0, 2.3fr)" },
      }}
    >
      <Box sx={column}>
        <Balance customer={customer} />
        <Few<Api["Complaint"]>
          resource="complaints"
          title="desk.openComplaints"
          filter={{ customerId, isResolved: false }}
          row={(complaint) => ({
            primary: dotted(t(`complaints.kinds.${complaint.kind}`), complaint.pickupPlace.name),
            secondary: dotted(formatInstant(complaint.createdAt), complaint.description),
          })}
        />
        <Few<Api["SkipHire"]>
          resource="skipHires"
          title="skips.list"
          filter={{ customerId, isCurrent: true }}
          row={(hire) => ({
            primary: dotted(hire.service.name, hire.skipNumber),
            secondary: dotted(hire.pickupPlace.name, nextJobInWords(hire)),
            children: (
              <>
                <HireStateTag state={hire.state} />
                <div>{hire.daysStanding !== null && <StandingFor hire={hire} />}</div>
              </>
            ),
          })}
        />
        <Few<Api["ServicePlan"]>
          resource="servicePlans"
          title="desk.runningPlans"
          filter={{ customerId, isEnded: false }}
          row={(plan) => ({
            primary: dotted(
              times(plan.currentTerms.quantity, plan.service.name),
              plan.pickupPlace.name,
            ),
            secondary: <PlanSchedule plan={plan} />,
          })}
        />
        {query.data && query.data.placeCount > 0 && <Places {...query.data} />}
      </Box>
      <Box sx={column}>
        <Box sx={{ order: -1 }}>
          <Loaded query={query}>
            {({ lastVisits, nextVisits, placeCount }) => (
              <Columns least={300}>
                <Visits
                  title={t("desk.lastPickups")}
                  empty={t("desk.noneBehind")}
                  visits={lastVisits}
                  namesPlaces={placeCount !== 1}
                />
                <Visits
                  title={t("desk.nextPickups")}
                  empty={t("desk.noneAhead")}
                  visits={nextVisits}
                  namesPlaces={placeCount !== 1}
                />
              </Columns>
            )}
          </Loaded>
        </Box>
        <Timeline customer={customer} />
      </Box>
    </Box>
  );
}

function Balance({ customer }: { customer: Customer }) {
  const { label, value, color } = balanceOf(customer);
  const unpaid = pathTo.list("invoices", { customerId: customer.id, isOpen: true });
  const link = Number(customer.balance) > 0 && can("list", "invoices") && (
    <Button component={Link} to={unpaid} size="small">
      {t("invoices.list")}
    </Button>
  );
  return (
    <Section title={label} action={link} sx={{ order: -2 }}>
      <Typography sx={{ color, mt: -1, fontSize: 30, fontWeight: 650, letterSpacing: "-0.02em" }}>
        {value}
      </Typography>
      {customer.overdueSince && (
        <Typography variant="body2" color="error">
          {t("payments.overdueSince", { day: formatDay(customer.overdueSince) })}
        </Typography>
      )}
    </Section>
  );
}

function Places({ places, placeCount }: Api["CustomerOverview"]) {
  const navigate = useNavigate();
  const counts = { shown: formatNumber(places.length), count: formatNumber(placeCount) };
  return (
    <MapCard
      places={places}
      caption={places.length < placeCount ? t("desk.placesShown", counts) : undefined}
      onClick={(index) => navigate(pathTo.show("pickupPlaces", places[index]!.id))}
    />
  );
}

interface FewProps<R> {
  resource: string;
  title: Key;
  filter: Values;
  row(record: R): { primary: string; secondary: ReactNode; children?: ReactNode };
}

/** The first records of a list, and nothing if it has none. */
function Few<R extends Stored>({ resource, title, filter, row }: FewProps<R>) {
  const query = useQuery({
    queryKey: ["few", resource, filter],
    queryFn: () => getPage<R>(resource, { filter, range: [0, SHOWN - 1] }),
  });
  if (query.isPending || query.data?.total === 0) return null;
  const total = query.data?.total ?? 0;
  const all = total > SHOWN && (
    <Button component={Link} to={pathTo.list(resource, filter)} size="small">
      {t("desk.allOf", { count: formatNumber(total) })}
    </Button>
  );
  return (
    <Section title={t(title)} action={all}>
      <Loaded query={query}>
        {({ rows }) =>
          rows.map((each) => (
            <LinkedRow key={each.id} to={pathTo.show(resource, each.id)} {...row(each)} />
          ))
        }
      </Loaded>
    </Section>
  );
}
