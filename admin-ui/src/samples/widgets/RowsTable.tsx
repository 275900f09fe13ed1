import {
  Table,
  TableBody,
  TableCell,
  TableContainer,
  TableHead,
  TablePagination,
  TableRow,
  TableSortLabel,
} from "@mui/material";
import { useEffect } from "react";
import type { Field } from "../../crud/descriptor";
import { Empty } from "../../crud/Page";
import { t } from "../../i18n/catalogue";

export const FIRST_PAGE = { page: "1", perPage: "10" };
type Paging = typeof FIRST_PAGE;

interface Props<R> {
  columns: Field<R>[];
  rows: R[];
  sorting?: { source: string; isDescending: boolean; onSort(source: string): void };
}

/** The product's own table needs the real server and a real login's rights, so only its fields are used here. */
export function RowsTable<R extends { id: number }>({ columns, rows, sorting }: Props<R>) {
  if (!rows.length) return <Empty text={t("crud.noMatches")} />;
  const alignOf = (column: Field<R>) => (column.isNumeric ? "right" : undefined);
  return (
    <TableContainer>
      <Table size="small" sx={{ whiteSpace: "nowrap" }}>
        <TableHead>
          <TableRow>
            {columns.map((column) => (
              <TableCell key={column.source} align={alignOf(column)}>
                {sorting ? (
                  <TableSortLabel
                    active={sorting.source === column.source}
                    direction={sorting.isDescending ? "desc" : "asc"}
                    onClick={() => sorting.onSort(column.source)}
                  >
                    {t(column.label)}
                  </TableSortLabel>
                ) : (
                  t(column.label)
                )}
              </TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {rows.map((row) => (
            <TableRow key={row.id} hover>
              {columns.map((column) => (
                <TableCell key={column.source} align={alignOf(column)}>
                  {column.show?.(row)}
                </TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </TableContainer>
  );
}

export function Pages({
  total,
  paging,
  onChange,
}: {
  total: number;
  paging: Paging;
  onChange(paging: Paging): void;
}) {
  const size = Number(paging.perPage) || 10;
  const asked = Number(paging.page) || 1;
  const page = Math.min(asked, Math.ceil(total / size));
  // Deleting the last page's only row leaves the address past the end.
  useEffect(() => {
    if (total && page !== asked) onChange({ perPage: String(size), page: String(page) });
  });
  if (!total) return null;
  return (
    <TablePagination
      component="div"
      count={total}
      page={page - 1}
      rowsPerPage={size}
      rowsPerPageOptions={[10, 25, 50]}
      onPageChange={(_, index) => onChange({ perPage: String(size), page: String(index + 1) })}
      onRowsPerPageChange={(event) => onChange({ perPage: event.target.value, page: "1" })}
      sx={{ "& .MuiTablePagination-selectLabel": { display: { xs: "none", sm: "block" } } }}
    />
  );
}
