import { useRef } from "react";
import { FieldTitle, InputHelperText, useInput } from "react-admin";
import type { Key } from "../../i18n/catalogue";
import { DayBox } from "../DayField";
import type { InputProps } from "../descriptor";

/** The form holds a date or nothing. While what is typed is neither, it cannot be saved. */
export function Day({ source, label, helperText, validate, readOnly, asFilter }: InputProps) {
  const isMistyped = useRef(false);
  const isDate = (day: string) =>
    isMistyped.current && !day ? ("errors.notADay" satisfies Key) : undefined;
  const { id, field, fieldState, isRequired } = useInput({
    source,
    validate: validate ? [isDate, validate] : isDate,
  });
  const hasHelp = helperText !== false || fieldState.invalid;
  return (
    <DayBox
      id={id}
      name={field.name}
      inputRef={field.ref}
      value={field.value ?? ""}
      onChange={(day) => {
        isMistyped.current = day === undefined;
        field.onChange(day ?? "");
      }}
      onBlur={field.onBlur}
      label={<FieldTitle {...{ label, source, isRequired }} />}
      error={fieldState.invalid}
      helperText={
        hasHelp && <InputHelperText error={fieldState.error?.message} helperText={helperText} />
      }
      isReadOnly={readOnly}
      sx={asFilter ? { width: { sm: 164 } } : undefined}
    />
  );
}
