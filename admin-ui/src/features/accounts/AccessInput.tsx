import { ListItemText } from "@mui/material";
import { RadioButtonGroupInput } from "react-admin";
import type { InputProps } from "../../crud/descriptor";
import { keysIn, t, type NameIn } from "../../i18n/catalogue";

type Choice = { id: NameIn<"accesses"> };

const describe = ({ id }: Choice) => (
  <ListItemText primary={t(`accesses.${id}`)} secondary={t(`accounts.accessMay.${id}`)} />
);

/** Each access, with what it may do. */
export function AccessInput({ source, label, helperText, validate }: InputProps) {
  return (
    <RadioButtonGroupInput
      {...{ source, label, helperText, validate }}
      choices={Object.keys(keysIn("accesses")).map((id) => ({ id }))}
      optionText={describe}
      translateChoice={false}
      row={false}
    />
  );
}
