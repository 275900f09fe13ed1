import type { Api } from "../../api/types";
import { PrintButton, PrintSheet } from "../../crud/PrintSheet";
import { useApi } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { formatDayWithWeekday, formatInstant, formatNumber } from "../../i18n/format";
import { addressOf } from "../../ui/address";
import { serviceOf } from "../../ui/stops";
import { Photo } from "./Photo";

export function Confirmation({ pickup }: { pickup: Api["Pickup"] }) {
  const { pickupPlace: place, service, reportedAt, reason, weightKg } = pickup;
  const history = useApi<Api["HistoryEntry"][]>(`pickups/${pickup.id}/states`).data ?? [];
  const facts: [Key, string | null | undefined][] = [
    ["common.customer", pickup.customer.customerName],
    ["common.place", place.name],
    ["crud.street", addressOf(place)],
    ["common.service", serviceOf(pickup)],
    ["services.wasteCode", service.wasteCode],
    ["common.date", formatDayWithWeekday(pickup.date)],
    [
      "pickups.state",
      [t(`states.${pickup.state}`), reason && t(`reasons.${reason}`)].filter(Boolean).join(": "),
    ],
    ["pickups.reportedAt", reportedAt && formatInstant(reportedAt)],
    [
      "common.quantity",
      pickup.state === "done" ? formatNumber(pickup.reportedQuantity ?? pickup.quantity) : null,
    ],
    ["common.weight", weightKg === null ? null : formatNumber(weightKg)],
    ["common.driver", pickup.driver?.fullname],
  ];
  return (
    <>
      <PrintButton label={t("pickups.confirmation")} />
      <PrintSheet>
        <h1>{t("pickups.confirmationNumber", { number: String(pickup.id) })}</h1>
        <table>
          <tbody>
            {facts.map(
              ([label, value]) =>
                value && (
                  <tr key={label}>
                    <th>{t(label)}</th>
                    <td>{value}</td>
                  </tr>
                ),
            )}
          </tbody>
        </table>
        {history
          .findLast((entry) => entry.at === reportedAt && entry.photoIds.length)
          ?.photoIds.map((id) => (
            <p key={id}>
              <Photo id={id} />
            </p>
          ))}
      </PrintSheet>
    </>
  );
}
