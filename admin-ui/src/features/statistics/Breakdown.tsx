import { Box, Button, Table, TableBody, TableCell, TableHead, TableRow } from "@mui/material";
import { useState } from "react";
import type { Api } from "../../api/types";
import type { Values } from "../../crud/descriptor";
import { text as crud } from "../../crud/messages";
import { Empty, Loaded } from "../../crud/Page";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { formatMoney, formatMonth, formatNumber } from "../../i18n/format";
import { text } from "./messages";

type Row = Api["AggregatedUsing"];
export const GROUPS = { service: common.service, customer: common.customer, place: common.place, month: text.month };
const PAGE = 100;

const nameOf = (row: Partial<Row>) =>
  row.service?.name ?? row.customer?.customerName ?? row.pickupPlace?.name ?? formatMonth(row.month!);

export function Breakdown({ filter, groupBy }: { filter: Values; groupBy: keyof typeof GROUPS }) {
  const query = useApi<Row[]>("serviceUsings/aggregated", { ...filter, groupBy });
  const [shown, setShown] = useState(PAGE);
  return (
    <Loaded query={query}>
      {(found) => {
        if (!found.length) return <Empty text={t(text.empty)} />;
        const rows = groupBy === "month" ? found : found.toSorted((a, b) => Number(b.cost) - Number(a.cost));
        const most = Math.max(...rows.map((row) => Number(row.cost)), 1);
        return (
          <Box sx={{ overflowX: "auto" }}>
            <Table size="small">
              <TableHead>
                <TableRow>
                  <TableCell>{t(GROUPS[groupBy])}</TableCell>
                  {[text.pickupCount, common.quantity, common.weight, text.cost].map((label) => (
                    <TableCell key={label} align="right">
                      {t(label)}
                    </TableCell>
                  ))}
                  <TableCell component="td" sx={{ width: "20%" }} />
                </TableRow>
              </TableHead>
              <TableBody>
                {rows.slice(0, shown).map((row) => (
                  <TableRow key={row.id}>
                    <TableCell>{nameOf(row)}</TableCell>
                    {[row.pickupCount, row.quantity, row.weightKg].map((value, index) => (
                      <TableCell key={index} align="right">
                        {value === null ? "" : formatNumber(value)}
                      </TableCell>
                    ))}
                    <TableCell align="right">{formatMoney(row.cost)}</TableCell>
                    <TableCell>
                      <Box
                        sx={{ height: 8, borderRadius: 1, bgcolor: "primary.main" }}
                        style={{ width: `${(100 * Number(row.cost)) / most}%` }}
                      />
                    </TableCell>
                  </TableRow>
                ))}
              </TableBody>
            </Table>
            {rows.length > shown && (
              <Button sx={{ m: 1 }} onClick={() => setShown(shown + 5 * PAGE)}>
                {t(crud.andMore, { count: rows.length - shown })}
              </Button>
            )}
          </Box>
        );
      }}
    </Loaded>
  );
}
