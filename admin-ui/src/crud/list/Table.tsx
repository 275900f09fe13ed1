import { LinearProgress } from "@mui/material";
import type { ReactNode } from "react";
import { DataTable, useListContext } from "react-admin";
import { t } from "../../i18n/catalogue";
import { forThisUser, pathTo, type Descriptor, type Field, type Stored } from "../descriptor";
import { RecordLink } from "../fields/references";
import { Failure } from "../Page";
import { Cards, useShowsCards } from "./Cards";

interface Props {
  descriptor: Descriptor;
  columns: Field<Stored>[];
  hidden?: Field<Stored>[];
  storeKey?: string;
  isSelectable?: boolean;
  empty: ReactNode;
}

export function Table({ descriptor, columns, hidden = [], storeKey, isSelectable, empty }: Props) {
  const list = useListContext();
  const showsCards = useShowsCards();
  const opens = descriptor.opens ?? descriptor.name;
  if (list.error) return <Failure error={list.error} refetch={list.refetch} />;
  if (list.isPending) return <LinearProgress aria-label={t("common.loading")} sx={{ m: 2 }} />;
  if (!list.total) return empty;
  // The rows of the filter or page before stay until the next ones come.
  const progress = (
    <LinearProgress
      aria-label={t("common.loading")}
      sx={{ height: 2, visibility: list.isPlaceholderData ? "visible" : "hidden" }}
    />
  );
  if (showsCards)
    return (
      <>
        {progress}
        <Cards resource={descriptor.name} records={list.data} columns={forThisUser(columns)} />
      </>
    );
  return (
    <>
      {progress}
      <DataTable<Stored>
        storeKey={storeKey}
        rowClick={(id) => pathTo.show(opens, Number(id))}
        hiddenColumns={hidden.map((field) => field.source)}
        bulkActionButtons={isSelectable ? true : false}
        bulkActionsToolbar={<></>}
        rowSx={(record) => ({
          "& td": { color: record.isActive === false ? "text.secondary" : undefined },
        })}
        // It scrolls sideways on a phone, which reads better than a word on each line.
        sx={{ overflowX: "auto", whiteSpace: { xs: "nowrap", sm: "normal" } }}
      >
        {forThisUser([...columns, ...hidden]).map((field, index) => (
          <DataTable.Col<Stored>
            key={field.source}
            source={field.source}
            label={field.label}
            disableSort={!field.sortable}
            align={field.isNumeric ? "right" : undefined}
            cellClassName={field.isUnbroken ? "unbroken" : undefined}
            // The first cell is a link, so that the keyboard reaches each record.
            render={(record) =>
              index ? (
                field.show?.(record)
              ) : (
                <RecordLink resource={opens} id={record.id}>
                  {field.show?.(record)}
                </RecordLink>
              )
            }
          />
        ))}
      </DataTable>
    </>
  );
}
