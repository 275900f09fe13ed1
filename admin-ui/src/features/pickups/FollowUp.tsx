import { Button } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { post } from "../../api/client";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { Tag } from "../../crud/Tag";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { addDays } from "../../i18n/days";

const day = fieldKinds<{ date: string }>().day("date", "common.date", {
  required: true,
  initial: () => addDays(today(), 1),
});

interface Props {
  ids: number[];
  size?: "small";
}

/** Today or on another day. What the server would refuse is not offered, and the reason stands in its place. */
export function TryAgain({
  ids,
  size,
  moveTo,
}: Props & { moveTo(date: string, key?: string): Promise<unknown> }) {
  const check = useQuery({
    queryKey: ["pickups", "checkRetry", ids],
    queryFn: () => post<Api["RetryCheck"]>("board/checkRetry", { pickupIds: ids }),
  });
  const retry = useAction(() => moveTo(today()));
  const obstacle = check.data?.obstacle;
  const button = {
    size,
    variant: "outlined",
    disabled: retry.isPending || check.isPending,
  } as const;
  return (
    <>
      {obstacle ? (
        <Tag label={t(`pickups.obstacle.${obstacle}`)} />
      ) : (
        <Button {...button} onClick={() => retry.mutate()}>
          {t("pickups.retryToday")}
        </Button>
      )}
      {(!obstacle || obstacle === "planHasPickup" || obstacle === "inPause") && (
        <DialogButton
          button={button}
          label={t("pickups.moveDay")}
          fields={[day]}
          act={({ date }, key) => moveTo(date as string, key)}
        />
      )}
    </>
  );
}

/** The three ways on from a failure. */
export function FollowUp({ ids, size, onDone }: Props & { onDone?(): void }) {
  const send = (asked: object, key?: string) =>
    post("pickups/followUp", { ids, ...asked }, key).then(onDone);
  const close = useAction(() => send({ action: "close" }));
  return (
    <>
      <TryAgain ids={ids} size={size} moveTo={(date, key) => send({ action: "move", date }, key)} />
      <Button
        size={size}
        variant="outlined"
        disabled={close.isPending}
        onClick={() => close.mutate()}
      >
        {t("pickups.closeFailure")}
      </Button>
    </>
  );
}
