import type { ComponentType, ReactNode } from "react";
import type { RaRecord, SortPayload, Validator } from "react-admin";
import { can, canEdit, canSet } from "../api/rights";
import { keysIn, type Group, type Key } from "../i18n/catalogue";

export type Values = Record<string, unknown>;
export type Stored = RaRecord<number>;

/** The words for each value: a group of the catalogue, whose names are the values, or a key for each. */
export type Choices = Group | Record<string, Key>;

export const keysOf = (choices: Choices): Record<string, Key> =>
  typeof choices === "string" ? keysIn(choices) : choices;

export interface InputProps {
  source: string;
  label: Key;
  helperText?: Key | false;
  validate?: Validator;
  readOnly?: boolean;
  /** Set where the input narrows a list. */
  asFilter?: boolean;
}

/** One property of a record: how it is shown, typed and sent. */
export interface Field<R> {
  source: string;
  label: Key;
  show?(record: R): ReactNode;
  /** One value in words, for the audit trail. */
  format?(value: never, record?: R): string;
  choices?: Choices;
  Input?: ComponentType<InputProps>;
  toForm?(stored: never): unknown;
  toApi?(typed: never): unknown;
  initial?(): unknown;
  /** A value that the summary of a record's first terms need not name. */
  usual?: unknown;
  hint?: Key;
  required?: boolean;
  /** A question about the user's rights. Whether they may set it is asked without this. */
  shownIf?(): boolean;
  /** Set once, when the record is created. */
  fixed?: boolean;
  /** Offered only while this holds. `record` is absent for a new one. */
  when?(values: Values, record?: R): boolean;
  /** Stays in the form, for `completePayload` and `when`. */
  local?: boolean;
  /** The API's field that it leads to, where that is not `source`. */
  sets?: string;
  /** Can be set on many records at once. */
  bulk?: boolean;
  /** Asked for and sent with it there, such as the day from which a price applies. */
  bulkWith?: Field<never>;
  sortable?: boolean;
  isNumeric?: boolean;
  /** Kept on one line in a list, as far as it fits. */
  isUnbroken?: boolean;
  isWide?: boolean;
}

export const shownOnly = <R>(field: Field<R>): Field<R> => ({ ...field, Input: undefined });

export type Selection = { ids: number[] } | { filter: Values };
export interface BulkProps {
  selection: Selection;
  count: number;
  onDone(): void;
}

/** `record` is absent for a new one. `payload` is what saving now would send. */
export interface NoticeProps<R> {
  record?: R;
  payload: Values;
}

/** All that an entity says about its screens. */
export interface Descriptor<R extends Stored = Stored> {
  /** Its path in the UI, and in the API unless `api` differs. */
  name: string;
  api?: string;
  /** The only record of its kind, whose API path has no id. `name` is then the page that it belongs to. */
  isSingle?: boolean;
  /** The entity whose page a row opens, where it only sums up that one's record of the same id. */
  opens?: string;
  /** Where the right to list its records is not enough for its pages. */
  shownIf?(): boolean;
  /** Values that all of its records have, such as a driver's role. */
  scope?: Values;
  labels: { list: Key; create?: Key; empty: Key };
  /** What DELETE means here, and what follows from it. */
  removal?: {
    action: Key;
    consequence: Key;
    applies?(record: R): boolean;
    erases?: boolean;
    Notice?(props: { record: R }): ReactNode;
  };
  isEditable?(record: R): boolean;
  titleOf(record: R): string;
  sort: SortPayload;
  columns: Field<R>[];
  /** Offered under the choice of columns. */
  moreColumns?: Field<R>[];
  filters?: Field<R>[];
  /** Filters that are always in sight. */
  mainFilters?: Field<R>[];
  defaultFilter?: Values;
  sections: { title?: Key; fields: Field<R>[]; Extra?(props: { record?: R }): ReactNode }[];
  hasIsActive?: boolean;
  /** Nobody changes its records, so they have no history. */
  isLog?: boolean;
  /** The record as its form shows it, where that is not as the API gives it. */
  toForm?(record: R): R;
  /** Adds what no single field says. */
  completePayload?(payload: Values, values: Values, record?: R): Values;
  /** A further step once a new record is stored. It tells of its own failure. */
  afterCreate?(record: R, values: Values): Promise<void>;
  /** What saving would bring about. It stays in sight, above the button. */
  Notice?(props: NoticeProps<R>): ReactNode;
  /** The same, for a field that is about to be set on many records. */
  BulkNotice?(props: { selection: Selection }): ReactNode;
  /** In place of the generated form for a new record. */
  CreatePage?: ComponentType<{ descriptor: Descriptor }>;
  /** Buttons beside the one that creates a record. */
  ListActions?: ComponentType;
  AboveList?: ComponentType;
  bulkActions?: ComponentType<BulkProps>[];
  Actions?(props: { record: R }): ReactNode;
  /** The button that people most often come for. Editing then takes second place. */
  MainAction?(props: { record: R }): ReactNode;
  /** What a record's page opens on, before its facts. */
  Overview?(props: { record: R }): ReactNode;
  /** Its records have a `name`, a `lat` and a `lon`, and their page shows a map beside the facts. */
  hasPosition?: boolean;
  /** The record that has taken a deactivated one's place for good. */
  successorOf?(record: R): number | null;
  /** Above and below a record's facts. */
  Banner?(props: { record: R }): ReactNode;
  Details?(props: { record: R }): ReactNode;
  /** Tabs below a record. */
  panels?: { title: Key; shownIf?(): boolean; Panel(props: { record: R }): ReactNode }[];
}

export const apiOf = (descriptor: { name: string; api?: string }) =>
  descriptor.api ?? descriptor.name;
export const allows = (descriptor: { name: string; api?: string }, action: string) =>
  can(action, apiOf(descriptor));
export const isAvailable = (descriptor: Descriptor) =>
  allows(descriptor, "list") && (descriptor.shownIf?.() ?? true);
export const forThisUser = <T extends { shownIf?(): boolean }>(items: T[] = []) =>
  items.filter((item) => item.shownIf?.() ?? true);
export const fieldsOf = <R extends Stored>(descriptor: Descriptor<R>) =>
  forThisUser(descriptor.sections.flatMap((section) => section.fields));

export const isSettable = (descriptor: Descriptor, field: Field<Stored>) =>
  canSet(field.sets ?? field.source, apiOf(descriptor));
export const canRestore = (descriptor: Descriptor) =>
  canEdit(apiOf(descriptor)) && canSet("isActive", apiOf(descriptor));

/** A field that the user may not set is not offered. The form keeps its value, for notices to read. */
export const formFieldsOf = (descriptor: Descriptor, fields = fieldsOf(descriptor)) =>
  forThisUser(fields).map((field) =>
    field.fixed || isSettable(descriptor, field) ? field : { ...field, when: () => false },
  );

/** Addresses of the generated screens. */
export const pathTo = {
  list: (name: string, filter?: Values) =>
    filter
      ? `/${name}?${new URLSearchParams({
          filter: JSON.stringify(filter),
          displayedFilters: JSON.stringify(
            Object.fromEntries(Object.keys(filter).map((key) => [key, true])),
          ),
        })}`
      : `/${name}`,
  show: (name: string, id: number) => `/${name}/${id}/show`,
  edit: (name: string, id: number) => `/${name}/${id}`,
  create: (name: string, values?: Values) =>
    `/${name}/create${values ? `?${new URLSearchParams({ source: JSON.stringify(values) })}` : ""}`,
};
