import {
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Link as MuiLink,
  Typography,
} from "@mui/material";
import { useState, type ReactNode } from "react";
import { Link } from "react-router";
import type { Api } from "../../api/types";
import { pathTo, type Values } from "../../crud/descriptor";
import { RecordLink } from "../../crud/fields/references";
import { Loaded } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatDayWithWeekday } from "../../i18n/format";
import { sumOf, tonnesFormatFor } from "./tonnes";

type Row = Api["WasteRecord"];
interface Props {
  row: Row;
  period: Values;
}

/** A record's weight as a link to what it is made of: its pickups, or the tickets that have none. */
export function RowsBehind({ row, period, children }: Props & { children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  const { customerId, depotId, wasteCode } = row;
  if (!customerId) {
    const tickets = pathTo.list("weighings", { ...period, depotId, wasteCode, hasPickups: false });
    return (
      <MuiLink component={Link} to={tickets} color="inherit">
        {children}
      </MuiLink>
    );
  }
  return (
    <>
      <MuiLink
        component="button"
        color="inherit"
        sx={{ font: "inherit" }}
        onClick={() => setOpen(true)}
      >
        {children}
      </MuiLink>
      {isOpen && <Pickups row={row} period={period} onClose={() => setOpen(false)} />}
    </>
  );
}

function Pickups({ row, period, onClose }: Props & { onClose(): void }) {
  const { customerId, pickupPlaceId, wasteCode, depotId } = row;
  const query = useApi<Row[]>("wasteRecords", {
    ...period,
    customerId,
    pickupPlaceId,
    wasteCode,
    groupBy: "pickup",
  });
  const pickups = query.data?.filter((pickup) => pickup.depotId === depotId) ?? [];
  const format = tonnesFormatFor(pickups);
  return (
    <Dialog open onClose={onClose} fullWidth>
      <DialogTitle>{dotted(row.place, wasteCode, row.site)}</DialogTitle>
      <DialogContent>
        <Loaded query={query}>
          {() => (
            <>
              <PlainTable
                label={t("common.pickups")}
                rows={pickups}
                columns={[
                  {
                    label: "common.date",
                    show: ({ pickupId, date }) => (
                      <RecordLink resource="pickups" id={pickupId!}>
                        {formatDayWithWeekday(date!)}
                      </RecordLink>
                    ),
                  },
                  { label: "weighings.number", show: ({ ticketNumber }) => ticketNumber },
                  {
                    label: "waste.tonnes",
                    isNumeric: true,
                    show: ({ tonnes, isEstimated, unweighedCount }) => (
                      <>
                        {isEstimated && (
                          <Tag
                            label={t(
                              unweighedCount ? "weighings.unweighed" : "weighings.estimated",
                            )}
                          />
                        )}
                        {format(tonnes)}
                      </>
                    ),
                  },
                ]}
              />
              <Typography align="right" sx={{ p: 2, fontWeight: 600 }}>
                {`${t("waste.total")}: ${format(sumOf(pickups).tonnes)}`}
              </Typography>
            </>
          )}
        </Loaded>
      </DialogContent>
      <DialogActions>
        <Button onClick={onClose}>{t("common.close")}</Button>
      </DialogActions>
    </Dialog>
  );
}
