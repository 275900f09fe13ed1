import Add from "@mui/icons-material/Add";
import { Box, Button, Card } from "@mui/material";
import { useMemo } from "react";
import {
  ColumnsButton,
  FilterButton,
  FilterContext,
  FilterForm,
  ListBase,
  SearchInput,
  useListContext,
} from "react-admin";
import { Link } from "react-router";
import { seesOffice } from "../../api/rights";
import { t } from "../../i18n/catalogue";
import {
  allows,
  forThisUser,
  pathTo,
  type Descriptor,
  type Field,
  type Stored,
  type Values,
} from "../descriptor";
import { Flag } from "../fields";
import { Empty, Page } from "../Page";
import { Row } from "../Row";
import { BulkBar } from "./BulkBar";
import { useShowsCards } from "./Cards";
import { ExportButton } from "./ExportButton";
import { Pager } from "./Pager";
import { Table } from "./Table";

const isActive: Field<Stored> = {
  source: "isActive",
  label: "crud.active",
  Input: Flag,
  shownIf: seesOffice,
};

export function ListPage({ descriptor }: { descriptor: Descriptor }) {
  const { labels, AboveList, ListActions } = descriptor;
  const filters = useMemo(() => filterInputs(descriptor), [descriptor]);
  const showsCards = useShowsCards();
  const isBulkAllowed = allows(descriptor, "bulk");
  return (
    <ListBase
      sort={descriptor.sort}
      perPage={25}
      filterDefaultValues={descriptor.defaultFilter}
      queryOptions={{ onError: () => undefined }}
    >
      <Page
        title={t(labels.list)}
        actions={
          <>
            {ListActions && <ListActions />}
            <CreateButton descriptor={descriptor} />
          </>
        }
      >
        <Card>
          {AboveList && <AboveList />}
          <FilterContext.Provider value={filters}>
            <Row sx={{ alignItems: "flex-start", p: 1.5 }}>
              <FilterForm />
              <Box sx={{ display: "flex", alignItems: "center", gap: 0.5, minHeight: 38 }}>
                <FilterButton />
                {!showsCards && <ColumnsButton />}
                <ExportButton descriptor={descriptor} />
              </Box>
            </Row>
          </FilterContext.Provider>
          <Table
            descriptor={descriptor}
            columns={descriptor.columns}
            hidden={descriptor.moreColumns}
            isSelectable={isBulkAllowed}
            empty={<NoRows descriptor={descriptor} />}
          />
          <Pager sizes={[25, 50, 100, 250]} />
        </Card>
        {isBulkAllowed && <BulkBar descriptor={descriptor} />}
      </Page>
    </ListBase>
  );
}

export function CreateButton({
  descriptor,
  values,
  isQuiet,
}: {
  descriptor: Descriptor;
  values?: Values;
  isQuiet?: boolean;
}) {
  if (!descriptor.labels.create || !allows(descriptor, "create")) return null;
  return (
    <Button
      component={Link}
      to={pathTo.create(descriptor.name, values)}
      variant={isQuiet ? "text" : "contained"}
      startIcon={<Add />}
    >
      {t(descriptor.labels.create)}
    </Button>
  );
}

function NoRows({ descriptor }: { descriptor: Descriptor }) {
  const { filterValues, setFilters } = useListContext();
  const usual = descriptor.defaultFilter ?? {};
  if (Object.keys(filterValues).every((name) => name in usual))
    return <Empty text={t(descriptor.labels.empty)} />;
  return (
    <Empty text={t("crud.noMatches")}>
      <Button onClick={() => setFilters(usual, {})}>{t("crud.clearFilters")}</Button>
    </Empty>
  );
}

function filterInputs({ mainFilters = [], filters = [], hasIsActive }: Descriptor) {
  const inputs = forThisUser([...mainFilters, ...filters, ...(hasIsActive ? [isActive] : [])]).map(
    (field) => (
      <FilterInput
        key={field.source}
        field={field}
        source={field.source}
        label={field.label}
        alwaysOn={mainFilters.includes(field)}
        defaultValue={mainFilters.includes(field) ? undefined : startOf(field)}
      />
    ),
  );
  return [
    <SearchInput
      key="q"
      source="q"
      alwaysOn
      slotProps={{ htmlInput: { "aria-label": t("crud.search") } }}
    />,
    ...inputs,
  ];
}

// A yes-or-no filter starts at the answer that people add it for.
const startOf = (field: Field<Stored>) => (field.Input === Flag ? field !== isActive : undefined);

/** react-admin reads `source`, `label`, `alwaysOn` and `defaultValue` off the element. */
function FilterInput({ field: { Input, source, label } }: { field: Field<Stored> } & Values) {
  return Input && <Input source={source} label={label} helperText={false} asFilter />;
}
