import { Alert } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { useWatch } from "react-hook-form";
import { post } from "../../api/client";
import type { Api } from "../../api/types";
import type { Values } from "../../crud/descriptor";
import { t } from "../../i18n/catalogue";
import { formatList } from "../../i18n/format";

/** The warning that a driver is about to get waste which their vehicle may not carry. */
export function NotCarried({ services }: { services: string[] }) {
  if (!services.length) return null;
  return (
    <Alert severity="warning">
      {t("pickups.obstacle.notCarried", { services: formatList([...new Set(services)]) })}
    </Alert>
  );
}

type Which = { pickupIds: number[] } | { filter: Values };

/** The same warning inside a form that has a `driverId`, and perhaps a `date`. */
export function NotCarriedByChosenDriver({ which }: { which: Which }) {
  const driverId: number | null = useWatch({ name: "driverId" });
  const date: string | undefined = useWatch({ name: "date" }) || undefined;
  return <NotCarriedBy {...{ driverId, date, which }} />;
}

interface Question {
  driverId: number | null;
  date?: string;
  which: Which;
}

/** It asks the server, which knows whether a round's truck comes along. */
export function NotCarriedBy({ driverId, date, which }: Question) {
  const { data } = useQuery({
    queryKey: ["api", "board/checkLoad", driverId, date, which],
    queryFn: () => post<Api["LoadCheck"]>("board/checkLoad", { driverId, date, ...which }),
    enabled: !!driverId,
  });
  return <NotCarried services={data?.services ?? []} />;
}
