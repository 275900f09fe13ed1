import { Autocomplete, Paper, TextField, type PaperProps } from "@mui/material";
import { useDeferredValue, useState } from "react";
import { useController, useFormContext } from "react-hook-form";
import type { Api } from "../../api/types";
import type { InputProps } from "../../crud/descriptor";
import { useApi } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { MapCredit } from "./MapCredit";
import { useSetPosition } from "./position";

type Address = Api["RegisteredAddress"];

export const describeAddress = ({ street, part, city, postalCode }: Address) =>
  [street, part !== city && !street.startsWith(part) && part, `${postalCode} ${city}`.trim()]
    .filter(Boolean)
    .join(", ");

function CreditedPaper({ children, ...paper }: PaperProps) {
  return (
    <Paper {...paper}>
      {children}
      {/* The list closes when its input loses the focus, which would swallow a click on the link. */}
      <MapCredit sx={{ px: 2, pb: 1 }} onMouseDown={(event) => event.preventDefault()} />
    </Paper>
  );
}

/** Free text, with suggestions from the register or the map. Taking one also sets the town and the position. */
export function StreetInput({ source, label, validate }: InputProps) {
  const { field, fieldState } = useController({
    name: source,
    rules: { required: validate && ("errors.required" satisfies Key) },
  });
  const { setValue } = useFormContext();
  const setPosition = useSetPosition();
  const [typed, setTyped] = useState("");
  const q = useDeferredValue(typed);
  const { data = [] } = useApi<Address[]>("addresses", { q }, { enabled: q.length > 2 });

  const options = q.length > 2 ? data : [];
  const isFromMap = options.some((address) => address.source === "map");

  function take(address: Address) {
    field.onChange(address.street);
    const beside = (name: string) => source.replace(/street$/, name);
    // A map's address may have neither, and then what was typed stays.
    if (address.city) setValue(beside("city"), address.city, { shouldDirty: true });
    if (address.postalCode)
      setValue(beside("postalCode"), address.postalCode, { shouldDirty: true });
    setPosition(address.lat, address.lon);
  }

  return (
    <Autocomplete
      freeSolo
      value={null}
      options={options}
      slots={{ paper: isFromMap ? CreditedPaper : Paper }}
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
          required={!!validate}
          inputRef={field.ref}
          error={fieldState.invalid}
          helperText={fieldState.error && t(fieldState.error.message as Key)}
        />
      )}
    />
  );
}
