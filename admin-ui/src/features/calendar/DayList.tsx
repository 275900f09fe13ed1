import { Box, Card, TablePagination, Typography } from "@mui/material";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { getPage } from "../../api/client";
import { seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Values } from "../../crud/descriptor";
import { RecordLink } from "../../crud/fields/references";
import { RelatedList } from "../../crud/list/RelatedList";
import { Loaded } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { t } from "../../i18n/catalogue";
import { formatNumber } from "../../i18n/format";
import { serviceOf } from "../../ui/stops";
import { driverTarget } from "../accounts/users";
import { pickups } from "../pickups/pickups";

const PAGE = 25;

/** One day's pickups: those that are stored, and beyond the stored weeks those that plans will make. */
export function DayList({ filter }: { filter: Values }) {
  const [page, setPage] = useState(0);
  const projected = useRows<Api["ProjectedPickup"]>("calendar/projected", filter, [
    page * PAGE,
    (page + 1) * PAGE - 1,
  ]);
  const stored = useRows("pickups", filter, [0, 0]);
  return (
    <Loaded query={projected}>
      {({ rows, total }) => (
        <>
          {(!total || !!stored.data?.total) && (
            <Card>
              <RelatedList descriptor={pickups} filter={filter} />
            </Card>
          )}
          {total > 0 && (
            <Card>
              <Box sx={{ p: 2 }}>
                <Typography variant="h2">{t("calendar.projected")}</Typography>
              </Box>
              <ProjectedTable rows={rows} />
              <TablePagination
                component="div"
                count={total}
                page={page}
                rowsPerPage={PAGE}
                rowsPerPageOptions={[]}
                onPageChange={(_, next) => setPage(next)}
                labelDisplayedRows={({ from, to }) => t("calendar.rowsOf", { from, to, total })}
                getItemAriaLabel={(button) =>
                  t(button === "next" ? "calendar.next" : "calendar.previous")
                }
              />
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}

function useRows<Row>(path: string, filter: Values, range: number[]) {
  return useQuery({
    queryKey: ["page", path, filter, range],
    queryFn: () => getPage<Row>(path, { filter, range }),
    placeholderData: keepPreviousData,
  });
}

function ProjectedTable({ rows }: { rows: Api["ProjectedPickup"][] }) {
  return (
    <PlainTable
      label={t("calendar.projected")}
      rows={rows}
      columns={[
        {
          label: "common.place",
          show: ({ servicePlanId, pickupPlace }) => (
            <RecordLink resource="servicePlans" id={servicePlanId}>
              {pickupPlace.name}
            </RecordLink>
          ),
        },
        seesOffice() && { label: "common.customer", show: ({ customer }) => customer.customerName },
        { label: "common.service", show: serviceOf },
        {
          label: "common.quantity",
          show: ({ quantity }) => formatNumber(quantity),
          isNumeric: true,
        },
        seesOffice() && { label: driverTarget.label, show: ({ driver }) => driver?.fullname },
      ]}
    />
  );
}
