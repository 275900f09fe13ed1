import { useState } from "react";
import { download } from "../../api/download";
import { can } from "../../api/rights";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { t } from "../../i18n/catalogue";
import { monthEnd, monthStart } from "../../i18n/days";

const f = fieldKinds<{ fromDate: string; toDate: string }>();

/** It offers the month of that day. */
function PohodaButton({ day }: { day: string }) {
  const [fields] = useState(() => [
    f.day("fromDate", "invoices.suppliedFrom", { required: true, initial: () => monthStart(day) }),
    f.day("toDate", "invoices.suppliedTo", { required: true, initial: () => monthEnd(day) }),
  ]);
  return (
    <DialogButton
      label={t("invoices.pohoda")}
      submitLabel={t("invoices.downloadXml")}
      explanation={t("invoices.pohodaHint")}
      fields={fields}
      act={(query) =>
        download("invoices/pohoda", `pohoda-${query.fromDate}-${query.toDate}.xml`, { query })
      }
    />
  );
}

export const Pohoda = ({ day }: { day: string }) =>
  can("pohoda", "invoices") && <PohodaButton key={day} day={day} />;
