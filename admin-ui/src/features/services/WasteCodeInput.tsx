import { useId } from "react";
import { TextInput } from "react-admin";
import type { Api } from "../../api/types";
import type { InputProps } from "../../crud/descriptor";
import { useApi } from "../../crud/useApi";

/** Suggests the catalogue's codes, and takes any other too. */
export function WasteCodeInput({ source, label, helperText, validate }: InputProps) {
  const list = useId();
  const codes = useApi<Api["WasteCode"][]>("wasteCodes").data ?? [];
  return (
    <>
      <TextInput
        {...{ source, label, helperText, validate }}
        autoComplete="off"
        slotProps={{ htmlInput: { list } }}
      />
      <datalist id={list}>
        {codes.map(({ code, name }) => (
          <option key={code} value={code} label={name} />
        ))}
      </datalist>
    </>
  );
}
