import type { Api } from "../../api/types";
import { pathTo, type Values } from "../../crud/descriptor";
import { Figure } from "../../crud/Figure";
import { Columns, Loaded } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatMoney, formatNumber } from "../../i18n/format";
import { text } from "./messages";

export function Totals({ filter }: { filter: Values }) {
  return (
    <Loaded query={useApi<Api["Statistics"]>("statistics", filter)}>
      {({ cost, pickupCount, serviceUsingCount, unpricedCount }) => (
        <Columns least={200}>
          <Figure label={t(text.cost)} value={formatMoney(cost)} to={pathTo.list("charges", filter)} />
          <Figure
            label={t(text.pickupCount)}
            value={formatNumber(pickupCount)}
            to={pathTo.list("pickups", { ...filter, state: "done" })}
          />
          <Figure
            label={t(text.serviceUsingCount)}
            value={formatNumber(serviceUsingCount)}
            to={pathTo.list("serviceUsings", { ...filter, isCancelled: false })}
          />
          {unpricedCount > 0 && (
            <Figure
              label={t(text.unpriced)}
              value={formatNumber(unpricedCount)}
              detail={t(text.unpricedHint)}
              color="warning.main"
              to={pathTo.list("charges", { ...filter, isUnpriced: true })}
            />
          )}
        </Columns>
      )}
    </Loaded>
  );
}
