import { Box, Button, Table, TableBody, TableCell, TableHead, TableRow } from "@mui/material";
import { useState, type ReactNode } from "react";
import { t, type Key } from "../i18n/catalogue";

export interface Column<Row> {
  label: Key;
  show(row: Row): ReactNode;
  isNumeric?: boolean;
}

const PAGE = 50;

/** Rows that are all at hand already. A long table shows more on request. */
export function PlainTable<Row>({
  label,
  rows,
  columns,
  maxHeight,
}: {
  label: string;
  rows: Row[];
  columns: (Column<Row> | false)[];
  maxHeight?: number;
}) {
  const [shown, setShown] = useState(PAGE);
  const given = columns.filter((column) => column !== false);
  const cell = ({ isNumeric }: Column<Row>) =>
    isNumeric ? ({ align: "right", className: "unbroken" } as const) : {};
  return (
    <Box role="group" aria-label={label} tabIndex={0} sx={{ maxHeight, overflow: "auto" }}>
      <Table size="small">
        <TableHead>
          <TableRow>
            {given.map((column) => (
              <TableCell key={column.label} align={cell(column).align}>
                {t(column.label)}
              </TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {rows.slice(0, shown).map((row, index) => (
            <TableRow key={index}>
              {given.map((column) => (
                <TableCell key={column.label} {...cell(column)}>
                  {column.show(row)}
                </TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
      {rows.length > shown && (
        <Button sx={{ m: 1 }} onClick={() => setShown(shown + 10 * PAGE)}>
          {t("crud.andMore", { count: rows.length - shown })}
        </Button>
      )}
    </Box>
  );
}
