import { post } from "../../api/client";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { BulkProps, Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { text as crud } from "../../crud/messages";
import { t } from "../../i18n/catalogue";
import { monthStart } from "../../i18n/days";
import { formatNumber } from "../../i18n/format";
import { showSuccess } from "../../ui/toastStore";
import { text } from "./messages";

const f = fieldKinds<Api["Raise"]>();

export function raisePrices(resource: string) {
  const fields = [
    f.percent("percent", text.percent, { required: true }),
    f.day("fromDate", crud.validFrom, { required: true, initial: () => monthStart(today(), 1) }),
    f.choice(
      "roundTo",
      text.roundTo,
      { "0.01": text.steps.fine, "1": text.steps.whole },
      { required: true, initial: () => "0.01" },
    ),
    f.flag("withAgreed", text.withAgreed, { when: () => resource === "services" }),
  ];
  return function RaisePrices({ selection, count, onDone }: BulkProps) {
    async function raise(payload: Values, key: string) {
      showSuccess(
        t(text.raised, await post<Api["Raised"]>("prices/raise", { resource, ...selection, ...payload }, key)),
      );
      onDone();
    }
    return (
      <DialogButton
        label={t(text.raise)}
        title={`${t(text.raise)} (${formatNumber(count)})`}
        fields={fields}
        act={raise}
      />
    );
  };
}
