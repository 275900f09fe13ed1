import { RadioButtonGroupInput } from "react-admin";
import { get, post } from "../../api/client";
import type { Api } from "../../api/types";
import type { InputProps, Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { ActionDialog } from "../../crud/form/DialogButton";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { addDays } from "../../i18n/days";
import { formatDay } from "../../i18n/format";
import { text as plans } from "../plans/messages";
import { text } from "./messages";

export type Holiday = Api["Holiday"];
const f = fieldKinds<Api["Closure"]>();
const choices = Object.entries(text.choices).map(([id, name]) => ({ id, name }));

const Choices = ({ source, label }: InputProps) => (
  <RadioButtonGroupInput {...{ source, label, choices }} row={false} helperText={text.ordersStay} />
);

export function HolidayDialog({ holiday: { date, name }, onClose }: { holiday: Holiday; onClose(): void }) {
  const fields = [
    f.custom("choice", text.onHoliday, { Input: Choices, initial: () => "usual" }),
    f.day("movedTo", plans.movedTo, {
      required: true,
      initial: () => addDays(date, 1),
      when: ({ choice }) => choice === "move",
    }),
  ];

  async function decide({ choice, movedTo }: Values, key: string) {
    // A new choice replaces the earlier one, with every day that it slid.
    const nearby = await get<Api["Closure"][]>("closures", { fromDate: date, toDate: addDays(date, 4) });
    const forEveryone = nearby.filter(({ serviceIds, pickupPlaceIds }) => !serviceIds.length && !pickupPlaceIds.length);
    const ids = forEveryone.filter((closure) => closure.date === date || closure.note === name).map(({ id }) => id);
    if (ids.length) await post("closures/bulk", { action: "delete", ids });
    if (choice !== "usual")
      await post(
        choice === "slide" ? "closures/slide" : "closures",
        { date, movedTo, note: name },
        ids.length ? undefined : key,
      );
  }

  return (
    <ActionDialog
      title={`${name}, ${formatDay(date)}`}
      label={t(common.save)}
      fields={fields}
      act={decide}
      onClose={onClose}
    />
  );
}
