import { Button } from "@mui/material";
import { useState } from "react";
import type { Api } from "../../api/types";
import type { Descriptor, Stored } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { Row } from "../../crud/Row";
import { Trail } from "../../crud/show/Trail";
import { t } from "../../i18n/catalogue";
import { dotted, formatMoney } from "../../i18n/format";

const f = fieldKinds<Stored>();
const THE_POLICY = { id: 1 };

const inWords = ({ daysPastDue, tone, leastAmount, texts }: Api["ReminderStep"]) =>
  dotted(
    `${t("debts.daysPastDue")} ${daysPastDue}`,
    t(`debts.tones.${tone}`),
    formatMoney(leastAmount),
    ...Object.values(texts),
  );

const policy: Descriptor = {
  name: "reminderPolicy",
  labels: { list: "debts.steps", empty: "crud.noTrail" },
  titleOf: () => t("debts.steps"),
  sort: { field: "id", order: "ASC" },
  sections: [],
  columns: [
    f.number("pauseDays", "debts.pauseDays"),
    f.text("steps", "debts.steps", {
      format: (steps: Api["ReminderStep"][]) => steps.map(inWords).join("; "),
    }),
  ],
};

/** Who changed the steps, on request. */
export function StepsTrail() {
  const [isShown, setShown] = useState(false);
  if (isShown) return <Trail descriptor={policy} record={THE_POLICY} />;
  return (
    <Row>
      <Button onClick={() => setShown(true)}>{t("crud.trail")}</Button>
    </Row>
  );
}
