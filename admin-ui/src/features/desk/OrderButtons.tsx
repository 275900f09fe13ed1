import { Button } from "@mui/material";
import { Link } from "react-router";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";

export const takesOrders = () => can("order", "desk");

export function OrderButton({ record }: { record: Api["Customer"] }) {
  return (
    <Button component={Link} to={`/order?customerId=${record.id}`} variant="contained">
      {t("desk.toOrder")}
    </Button>
  );
}

export function NewCallerButton() {
  if (!takesOrders()) return null;
  return (
    <Button component={Link} to="/order" variant="outlined">
      {t("desk.newCaller")}
    </Button>
  );
}
