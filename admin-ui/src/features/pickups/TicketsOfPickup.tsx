import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { RecordLink } from "../../crud/fields/references";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatDay, formatKilograms } from "../../i18n/format";

/** A done pickup's tickets with its shares, and whether a charge still waits for one. */
export function TicketsOfPickup({ id: pickupId }: { id: number }) {
  const asked = (resource: string) => ({
    enabled: can("list", resource),
    placeholderData: undefined,
  });
  const tickets = useApi<Api["Weighing"][]>("weighings", { pickupId }, asked("weighings")).data;
  const unweighed = { pickupId, isUnweighed: true };
  const waiting = useApi<Api["Charge"][]>("charges", unweighed, asked("charges")).data;
  if (!tickets?.length && !waiting?.length) return "–";
  return (
    <>
      {tickets?.map(({ id, number, date, netKg, shares }) => {
        const share = shares.find((each) => each.pickupId === pickupId);
        const weight = share && netKg ? formatKilograms(share.kg) : t("weighings.unweighed");
        return (
          <div key={id}>
            <RecordLink resource="weighings" id={id}>
              {dotted(number ?? formatDay(date), weight)}
            </RecordLink>
          </div>
        );
      })}
      {!!waiting?.length && <Tag label={t("charges.unweighed")} tone="warning" />}
    </>
  );
}
