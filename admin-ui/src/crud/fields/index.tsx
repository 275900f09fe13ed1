import { BooleanInput, NullableBooleanInput, SelectInput, TextInput } from "react-admin";
import { t, type Key } from "../../i18n/catalogue";
import {
  editableDecimal,
  formatDay,
  formatInstant,
  formatMoney,
  formatNumber,
  parseDecimal,
} from "../../i18n/format";
import { parseTime } from "../../i18n/typedDays";
import { keysOf, type Choices, type Field, type InputProps } from "../descriptor";
import { Day } from "./DayInput";
import { manyReferences, RecordLink, reference, type Target } from "./references";

export { Day };

type Options<R> = Partial<Field<R>>;

/** The kinds of field, for one type of record. A source that the API does not have will not compile. */
export function fieldKinds<R>() {
  type Source = keyof R & string;

  function kind<V>(base: Options<R> & { format?(value: V): string }) {
    const { format = String, ...rest } = base;
    return (source: Source, label: Key, options: Options<R> = {}): Field<R> => ({
      source,
      label,
      sortable: true,
      format,
      show: (record) => (record[source] == null ? null : format(record[source] as V)),
      ...rest,
      ...options,
    });
  }

  const decimal = { Input: Decimal, isNumeric: true, toForm: editableDecimal, toApi: parseDecimal };
  const plain = kind({ Input: Line });
  return {
    text: plain,
    phone: kind({ Input: Line, isUnbroken: true }),
    note: kind({ Input: Lines, isWide: true, sortable: false }),
    number: kind({ ...decimal, format: formatNumber }),
    // People type a number as they would say it.
    percent: kind({
      ...decimal,
      format: formatNumber,
      toApi: (typed: string) => parseDecimal(typed.replace(/%\s*$/, "")),
    }),
    money: kind({ ...decimal, format: formatMoney, toApi: parseMoney }),
    day: kind({ Input: Day, format: formatDay }),
    time: kind({ Input: TimeOfDay, toApi: parseTime }),
    instant: kind({ format: formatInstant }),
    flag: kind({ Input: Flag, format: (isSet: boolean) => t(isSet ? "crud.yes" : "crud.no") }),
    choice: (source: Source, label: Key, choices: Choices, options?: Options<R>) =>
      kind({
        choices,
        Input: choiceInput(choices),
        format: (value: string) => t(keysOf(choices)[value]!),
      })(source, label, options),
    reference: (source: Source, target: Target, options: Options<R> = {}): Field<R> => ({
      ...reference<R>(source, target),
      ...options,
    }),
    references: (source: Source, target: Target, options: Options<R> = {}): Field<R> => ({
      ...manyReferences<R>(source, target),
      ...options,
    }),
    /** The id of a record that has no name, shown as a link with these words. */
    link: (source: Source, label: Key, resource: string, words: Key): Field<R> => ({
      source,
      label,
      format: () => t(words),
      show: (record) =>
        record[source] != null && (
          <RecordLink resource={resource} id={record[source] as number}>
            {t(words)}
          </RecordLink>
        ),
    }),
    /** Anything else: a computed column, an input of its own, or a filter that is no field. */
    custom: (source: string, label: Key, options: Options<R>): Field<R> => ({
      source,
      label,
      ...options,
    }),
    flagFilter: (source: string, label: Key, options?: Options<R>): Field<R> => ({
      source,
      label,
      Input: Flag,
      ...options,
    }),
    periodFilters: (): Field<R>[] => [
      { source: "fromDate", label: "common.from", Input: Day },
      { source: "toDate", label: "common.to", Input: Day },
    ],
  };
}

export const parseMoney = (typed: string) =>
  parseDecimal(typed.replace(/([,.][-–])?\s*(Kč|CZK)?\s*$/i, ""));

function forInput(props: InputProps) {
  const { source, label, helperText, validate, readOnly } = props;
  return { source, label, helperText, validate, readOnly };
}

export const Line = (props: InputProps) => <TextInput {...forInput(props)} autoComplete="off" />;
const Lines = (props: InputProps) => <TextInput {...forInput(props)} multiline minRows={2} />;
export const Decimal = (props: InputProps) => (
  <TextInput
    {...forInput(props)}
    autoComplete="off"
    slotProps={{ htmlInput: { inputMode: "decimal" } }}
  />
);
const TimeOfDay = (props: InputProps) => (
  <TextInput {...forInput(props)} placeholder="07:30" autoComplete="off" />
);

export function Flag(props: InputProps) {
  if (!props.asFilter) return <BooleanInput {...forInput(props)} />;
  return (
    <NullableBooleanInput
      {...forInput(props)}
      nullLabel={"crud.all" satisfies Key}
      trueLabel={"crud.yes" satisfies Key}
      falseLabel={"crud.no" satisfies Key}
      sx={{ minWidth: 150 }}
    />
  );
}

export function choiceInput(choices: Choices) {
  return function Choice(props: InputProps) {
    const options = Object.entries(keysOf(choices)).map(([id, name]) => ({ id, name }));
    return <SelectInput {...forInput(props)} choices={options} />;
  };
}
