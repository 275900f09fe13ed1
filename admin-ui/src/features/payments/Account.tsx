import { Stack, Typography } from "@mui/material";
import type { Api } from "../../api/types";
import { RelatedList } from "../../crud/list/RelatedList";
import { balanceOf } from "../customers/balance";
import { StatementButton } from "./AccountStatement";
import { payments } from "./payments";
import { Recording } from "./Recording";

/** A customer's balance, and the payments behind it. */
export function Account({ record: customer }: { record: Api["Customer"] }) {
  const { label, value, color } = balanceOf(customer);
  const whose = { customerId: customer.id };
  return (
    <>
      <Stack direction="row" sx={{ p: 2, gap: 1, alignItems: "center", flexWrap: "wrap" }}>
        <Typography sx={{ color, fontWeight: 650, mr: "auto" }}>{`${label}: ${value}`}</Typography>
        <StatementButton customerId={customer.id} />
        <Recording {...whose} balance={customer.balance} />
      </Stack>
      <RelatedList descriptor={payments} filter={whose} newValues={whose} />
    </>
  );
}
