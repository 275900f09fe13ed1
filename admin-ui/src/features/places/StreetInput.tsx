import { Autocomplete, TextField } from "@mui/material";
import { useDeferredValue, useState } from "react";
import { useController, useFormContext } from "react-hook-form";
import type { Api } from "../../api/types";
import type { InputProps } from "../../crud/descriptor";
import { useApi } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { useSetPosition } from "./position";

type Address = Api["RegisteredAddress"];

export const describeAddress = ({ street, part, city, postalCode }: Address) =>
  [street, part !== city && !street.startsWith(part) && part, `${postalCode} ${city}`]
    .filter(Boolean)
    .join(", ");

/** Free text, with suggestions from the address register. Taking one also sets the town and the position. */
export function StreetInput({ source, label }: InputProps) {
  const { field, fieldState } = useController({ name: source });
  const { setValue } = useFormContext();
  const setPosition = useSetPosition();
  const [typed, setTyped] = useState("");
  const q = useDeferredValue(typed);
  const { data = [] } = useApi<Address[]>("addresses", { q }, { enabled: q.length > 2 });

  function take(address: Address) {
    field.onChange(address.street);
    setValue("city", address.city, { shouldDirty: true });
    setValue("postalCode", address.postalCode, { shouldDirty: true });
    setPosition(address.lat, address.lon);
  }

  return (
    <Autocomplete
      freeSolo
      value={null}
      options={q.length > 2 ? data : []}
      filterOptions={(all) => all}
      getOptionLabel={(address) =>
        typeof address === "string" ? address : describeAddress(address)
      }
      inputValue={field.value ?? ""}
      onInputChange={(_, words, reason) => {
        if (reason !== "input" && reason !== "clear") return;
        field.onChange(words);
        setTyped(words);
      }}
      onChange={(_, address) => address && typeof address !== "string" && take(address)}
      renderInput={(input) => (
        <TextField
          {...input}
          label={t(label)}
          error={fieldState.invalid}
          helperText={fieldState.error && t(fieldState.error.message as Key)}
        />
      )}
    />
  );
}
