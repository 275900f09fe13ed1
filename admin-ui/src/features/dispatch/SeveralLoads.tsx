import { Alert } from "@mui/material";
import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { partOf } from "../../ui/stops";

const NAMED = 12;

/** The pickups of a proposal that are larger than their truck, each with its loads. */
export function SeveralLoads({ stops }: { stops: Api["ProposedStop"][] }) {
  const lines = new Map<number, string>();
  for (const { name, part, pickupIds } of stops) {
    if (!part) continue;
    const earlier = lines.get(pickupIds[0]!);
    const start = earlier ? `${earlier},` : `${name}:`;
    lines.set(pickupIds[0]!, `${start} ${partOf(part.units, part.whole)}`);
  }
  if (!lines.size) return null;
  return (
    <Alert severity="info">
      {t("dispatch.severalLoads")}
      {[...lines].slice(0, NAMED).map(([id, line]) => (
        <div key={id}>{line}</div>
      ))}
      {lines.size > NAMED && <div>{t("crud.andMore", { count: lines.size - NAMED })}</div>}
    </Alert>
  );
}
