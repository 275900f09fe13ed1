import { useGetList } from "react-admin";
import { pathTo } from "../../crud/descriptor";
import { Figure } from "../../crud/Figure";
import { t } from "../../i18n/catalogue";
import { formatNumber } from "../../i18n/format";

/** For the overview. A hauler without skips never sees it. */
export function StandingTooLong() {
  const filter = { isStandingTooLong: true };
  const { total } = useGetList("skipHires", { filter, pagination: { page: 1, perPage: 1 } });
  if (!total) return null;
  return (
    <Figure
      to={pathTo.list("skipHires", filter)}
      label={t("skips.standingTooLong")}
      value={formatNumber(total)}
      color="warning.main"
    />
  );
}
