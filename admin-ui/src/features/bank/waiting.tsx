import { Button } from "@mui/material";
import { Link } from "react-router";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted } from "../../i18n/format";

/** How many payments are nobody's yet. */
export function useWaitingCount() {
  const options = { enabled: can("count", "bank"), refetchInterval: 60_000 };
  return useApi<Api["WaitingCount"]>("bank/count", undefined, options).data?.count;
}

export function BankButton() {
  const count = useWaitingCount();
  return (
    can("queue", "bank") && (
      <Button component={Link} to="/bank" variant="outlined">
        {dotted(t("bank.title"), count && t("bank.waitingCount", { count }))}
      </Button>
    )
  );
}
