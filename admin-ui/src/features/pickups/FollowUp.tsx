import { Button } from "@mui/material";
import { post } from "../../api/client";
import { today } from "../../api/installation";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { addDays } from "../../i18n/days";
import { text } from "./messages";

const day = fieldKinds<{ date: string }>().day("date", common.date, {
  required: true,
  initial: () => addDays(today(), 1),
});

/** The three ways on from a failure. */
export function FollowUp({ ids, size, onDone }: { ids: number[]; size?: "small"; onDone?(): void }) {
  const send = (asked: object, key?: string) => post("pickups/followUp", { ids, ...asked }, key).then(onDone);
  const follow = useAction((action: "retry" | "close") => send({ action }));
  const button = { size, variant: "outlined", disabled: follow.isPending } as const;
  return (
    <>
      <Button {...button} onClick={() => follow.mutate("retry")}>
        {t(text.retryToday)}
      </Button>
      <DialogButton
        button={button}
        label={t(text.moveDay)}
        fields={[day]}
        act={({ date }, key) => send({ action: "move", date }, key)}
      />
      <Button {...button} onClick={() => follow.mutate("close")}>
        {t(text.closeFailure)}
      </Button>
    </>
  );
}
