import Search from "@mui/icons-material/Search";
import Star from "@mui/icons-material/Star";
import StarBorder from "@mui/icons-material/StarBorder";
import {
  Checkbox,
  IconButton,
  MenuItem,
  TextField,
  Tooltip,
  type IconButtonProps,
} from "@mui/material";
import { t, type Key } from "../../i18n/catalogue";

interface Controlled {
  value: string;
  onChange(value: string): void;
}

/** Keeps its own text, because the address that holds `value` changes later than the keys are pressed. */
export function SearchBox({ value, onChange }: Controlled) {
  return (
    <TextField
      type="search"
      defaultValue={value}
      onChange={(event) => onChange(event.target.value)}
      placeholder={t("crud.search")}
      slotProps={{
        input: { startAdornment: <Search fontSize="small" color="action" sx={{ mr: 1 }} /> },
        htmlInput: { "aria-label": t("crud.search") },
      }}
      sx={{ flex: "1 1 200px" }}
    />
  );
}

interface ChoiceProps extends Controlled {
  label: Key;
  choices: Record<string, Key>;
  /** Also offers "all", as an empty value. */
  isFilter?: boolean;
}

export function Choice({ label, choices, isFilter, value, onChange }: ChoiceProps) {
  return (
    <TextField
      select
      label={t(label)}
      value={value in choices ? value : ""}
      onChange={(event) => onChange(event.target.value)}
      sx={{ flex: { xs: "1 1 130px", sm: "0 0 175px" } }}
    >
      {isFilter && <MenuItem value="">{t("crud.all")}</MenuItem>}
      {Object.entries(choices).map(([choice, name]) => (
        <MenuItem key={choice} value={choice}>
          {t(name)}
        </MenuItem>
      ))}
    </TextField>
  );
}

export function IconAction({ label, ...button }: IconButtonProps & { label: string }) {
  return (
    <Tooltip title={button.disabled ? "" : label}>
      <IconButton aria-label={label} {...button} />
    </Tooltip>
  );
}

export function StarToggle({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}) {
  return (
    <Checkbox
      color="warning"
      icon={<StarBorder fontSize="small" />}
      checkedIcon={<Star fontSize="small" />}
      checked={isOn}
      onChange={(_, checked) => onChange(checked)}
      slotProps={{ input: { "aria-label": label } }}
    />
  );
}
