import { Alert } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { useWatch } from "react-hook-form";
import { post } from "../../api/client";
import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { formatList } from "../../i18n/format";
import { obstacles } from "./obstacles";

/** The warning that a driver is about to get waste which their vehicle may not carry. */
export function NotCarried({ services }: { services: string[] }) {
  if (!services.length) return null;
  return <Alert severity="warning">{t(obstacles.notCarried, { services: formatList([...new Set(services)]) })}</Alert>;
}

/** The same warning inside a form that has a `driverId`. */
export function NotCarriedByChosenDriver({ pickupIds }: { pickupIds: number[] }) {
  const driverId: number | null = useWatch({ name: "driverId" });
  const { data } = useQuery({
    queryKey: ["api", "board/checkLoad", driverId, pickupIds],
    queryFn: () => post<Api["LoadCheck"]>("board/checkLoad", { driverId, pickupIds }),
    enabled: !!driverId,
  });
  return <NotCarried services={data?.services ?? []} />;
}
