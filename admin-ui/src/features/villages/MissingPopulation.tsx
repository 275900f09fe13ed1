import { Alert, Button } from "@mui/material";
import { useGetList } from "react-admin";
import { Link } from "react-router";
import { can, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { t } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";

/** On a plan that charges by inhabitants from a day for which nobody has typed them. */
export function MissingPopulation({ plan }: { plan: Api["ServicePlan"] }) {
  const { customerId } = plan;
  const priced = plan.terms.find(({ pricePerInhabitant }) => Number(pricePerInhabitant));
  const { data } = useGetList<Api["Population"]>(
    "populations",
    {
      filter: { customerId },
      sort: { field: "validFrom", order: "ASC" },
      pagination: { page: 1, perPage: 1 },
    },
    { enabled: !!priced && seesOffice() },
  );
  if (!priced || !data) return null;
  const since = [plan.validFrom, plan.billFrom ?? "", priced.effectiveFrom].sort().at(-1)!;
  if (data[0] && data[0].validFrom <= since) return null;
  const form = pathTo.create("populations", {
    customerId,
    validFrom: `${since.slice(0, 4)}-01-01`,
  });
  const add = can("create", "populations") && (
    <Button color="inherit" size="small" component={Link} to={form}>
      {t("villages.newPopulation")}
    </Button>
  );
  return (
    <Alert severity="warning" action={add}>
      {t("villages.populationMissing", { day: formatDay(since) })}
    </Alert>
  );
}
