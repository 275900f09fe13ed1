import { useQuery } from "@tanstack/react-query";
import { useWatch } from "react-hook-form";
import { post } from "../../api/client";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import type { BulkProps, Selection, Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { t } from "../../i18n/catalogue";
import { monthStart } from "../../i18n/days";
import { formatNumber } from "../../i18n/format";
import { showSuccess } from "../../ui/toastStore";
import { ReachNotice, wholeDay } from "../services/Repricing";

const f = fieldKinds<Api["Raise"]>();

/** What a rise that is dated back would reprice. */
function RiseReach({ resource, selection }: { resource: string; selection: Selection }) {
  const { fromDate, withAgreed } = useWatch();
  const body = { resource, ...selection, fromDate: wholeDay(fromDate), withAgreed: !!withAgreed };
  const { data } = useQuery({
    queryKey: ["raiseReach", body],
    queryFn: () => post<Api["Reach"]>("prices/raise/reach", body),
    enabled: !!body.fromDate,
    gcTime: 0,
    meta: { isSnapshot: true },
  });
  return data && <ReachNotice reach={data} />;
}

export function raisePrices(resource: string) {
  const fields = [
    f.percent("percent", "charges.percent", { required: true }),
    f.day("fromDate", "crud.validFrom", { required: true, initial: () => monthStart(today(), 1) }),
    f.choice(
      "roundTo",
      "charges.roundTo",
      { "0.01": "charges.steps.fine", "1": "charges.steps.whole" },
      { required: true, initial: () => "0.01" },
    ),
    f.flag("withAgreed", "charges.withAgreed", { when: () => resource === "services" }),
  ];
  return function RaisePrices({ selection, count, onDone }: BulkProps) {
    async function raise(payload: Values, key: string) {
      const counts = await post<Api["Raised"]>(
        "prices/raise",
        { resource, ...selection, ...payload },
        key,
      );
      showSuccess(
        [
          t("charges.raised", counts),
          ...(counts.repeated ? [t("charges.raisedBefore", counts)] : []),
        ].join(" "),
      );
      onDone();
    }
    return (
      <DialogButton
        label={t("charges.raise")}
        title={`${t("charges.raise")} (${formatNumber(count)})`}
        fields={fields}
        act={raise}
      >
        <RiseReach resource={resource} selection={selection} />
      </DialogButton>
    );
  };
}
