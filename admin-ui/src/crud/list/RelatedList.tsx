import { Box, Button } from "@mui/material";
import type { ReactNode } from "react";
import { ListBase, type SortPayload } from "react-admin";
import { Link } from "react-router";
import { t } from "../../i18n/catalogue";
import { pathTo, type Descriptor, type Values } from "../descriptor";
import { Empty } from "../Page";
import { Row } from "../Row";
import { CreateButton } from "./ListPage";
import { Pager } from "./Pager";
import { Table } from "./Table";

interface Props {
  descriptor: Descriptor;
  filter: Values;
  /** What a record made from here starts with. By default, the filter. */
  newValues?: Values;
  sort?: SortPayload;
  actions?: ReactNode;
}

/** Another entity's records, inside a page. Columns that the filter makes all alike are left out. */
export function RelatedList({
  descriptor,
  filter,
  newValues = filter,
  sort = descriptor.sort,
  actions,
}: Props) {
  const columns = descriptor.columns.filter(
    ({ source }) => !(source in filter) || Array.isArray(filter[source]),
  );
  return (
    <ListBase
      resource={descriptor.name}
      filter={filter}
      sort={sort}
      perPage={10}
      disableSyncWithLocation
      storeKey={false}
      queryOptions={{ onError: () => undefined }}
    >
      <Table
        descriptor={descriptor}
        columns={columns}
        storeKey={`${descriptor.name}.related`}
        empty={<Empty text={t("crud.nothingHere")} />}
      />
      <Row sx={{ px: 1, minHeight: 52 }}>
        {actions ?? (
          <>
            <CreateButton descriptor={descriptor} values={newValues} isQuiet />
            <Button component={Link} to={pathTo.list(descriptor.name, filter)}>
              {t("crud.openList")}
            </Button>
          </>
        )}
        <Box sx={{ flex: "1 1 auto" }}>
          <Pager sizes={[]} />
        </Box>
      </Row>
    </ListBase>
  );
}
