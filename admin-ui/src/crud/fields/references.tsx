import { Link as MuiLink } from "@mui/material";
import { createContext, use, type MouseEvent, type ReactNode } from "react";
import {
  AutocompleteArrayInput,
  AutocompleteInput,
  ReferenceArrayInput,
  ReferenceInput,
  useGetMany,
} from "react-admin";
import { useWatch } from "react-hook-form";
import { Link } from "react-router";
import { seesOffice } from "../../api/rights";
import { t, type Key } from "../../i18n/catalogue";
import { pathTo, type Field, type InputProps, type Stored, type Values } from "../descriptor";

/** What a field of ids points at. */
export interface Target {
  resource: string;
  label: Key;
  /** The field that holds its name. */
  name: string;
  /** A longer name, where several may be alike. */
  describe?(record: never): string;
  /** Narrows the choices by the form's other values. */
  filter?(values: Values): Values;
}

const NAMES_SHOWN = 8;

const InLink = createContext(false);

/** Inside another one it is plain text, so a row whose first cell names another record still opens its own. */
export function RecordLink({
  resource,
  id,
  children,
}: {
  resource: string;
  id: number;
  children: ReactNode;
}) {
  if (use(InLink)) return children;
  const stayOffTheRow = (event: MouseEvent) => event.stopPropagation();
  return (
    <MuiLink
      component={Link}
      to={pathTo.show(resource, id)}
      onClick={stayOffTheRow}
      title={typeof children === "string" ? children : undefined}
      color="inherit"
      className="record-link"
    >
      <InLink value>{children}</InLink>
    </MuiLink>
  );
}

export function TargetInput({ target, asFilter, ...input }: InputProps & { target: Target }) {
  const values = useWatch({ disabled: !target.filter });
  const { source, ...rest } = input;
  return (
    <ReferenceInput
      source={source}
      reference={target.resource}
      sort={{ field: target.name, order: "ASC" }}
      perPage={50}
      filter={target.filter?.(values ?? {})}
    >
      <AutocompleteInput
        {...rest}
        optionText={(record: Stored) => target.describe?.(record as never) ?? record[target.name]}
        inputText={(record: Stored) => record[target.name]}
        noOptionsText={t("crud.noMatches")}
        autoHighlight
        sx={asFilter ? { minWidth: 180 } : undefined}
      />
    </ReferenceInput>
  );
}

/** `driverId` is shown through the record's own `driver`, so a list needs no further request. */
export function reference<R>(source: string, target: Target): Field<R> {
  return {
    source,
    label: target.label,
    sortable: true,
    Input: (props) => <TargetInput {...props} target={target} />,
    show(record) {
      const related = (record as Values)[source.replace(/Id$/, "")] as Stored | null | undefined;
      if (!related) return null;
      const name = related[target.name];
      return seesOffice() ? (
        <RecordLink resource={target.resource} id={related.id}>
          {name}
        </RecordLink>
      ) : (
        name
      );
    },
  };
}

export function manyReferences<R>(source: string, target: Target): Field<R> {
  return {
    source,
    label: target.label,
    isWide: true,
    initial: () => [],
    Input: ({ label, helperText, validate }) => (
      <ReferenceArrayInput
        source={source}
        reference={target.resource}
        sort={{ field: target.name, order: "ASC" }}
        perPage={50}
      >
        <AutocompleteArrayInput
          {...{ label, helperText, validate }}
          optionText={target.name}
          noOptionsText={t("crud.noMatches")}
        />
      </ReferenceArrayInput>
    ),
    show(record) {
      const ids = (record as Values)[source] as number[];
      return ids.length ? <Names ids={ids} target={target} /> : t("crud.all");
    },
  };
}

export function Names({ ids, target }: { ids: number[]; target: Target }) {
  const { data = [] } = useGetMany(target.resource, { ids: ids.slice(0, NAMES_SHOWN) });
  const names = data.map((record) => record[target.name]).join(", ");
  return ids.length > NAMES_SHOWN
    ? `${names} ${t("crud.andMore", { count: ids.length - NAMES_SHOWN })}`
    : names;
}
