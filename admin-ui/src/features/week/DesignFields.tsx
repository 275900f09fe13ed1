import {
  Alert,
  Autocomplete,
  Checkbox,
  FormControlLabel,
  FormHelperText,
  MenuItem,
  Stack,
  TextField,
  Typography,
} from "@mui/material";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { DayField } from "../../crud/DayField";
import { Row } from "../../crud/Row";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { addDays, weekdayOf } from "../../i18n/days";

const SEARCH_SECONDS = [3, 10, 30, 120, 300];

export const firstWishes = () => ({
  fromDate: addDays(today(), 8 - weekdayOf(today())),
  serviceIds: [] as number[],
  moveDays: false,
  seconds: 30,
});

type Wishes = ReturnType<typeof firstWishes>;

interface Props {
  wishes: Wishes;
  disabled: boolean;
  onChange(wishes: Wishes): void;
}

export function DesignFields({ wishes, disabled, onChange }: Props) {
  const { fromDate, serviceIds, moveDays, seconds } = wishes;
  const change = (changes: Partial<Wishes>) => onChange({ ...wishes, ...changes });
  const { data: services = [] } = useApi<Api["Service"][]>("services", {
    filter: { needsPickup: true },
    sort: ["name", "ASC"],
  });
  return (
    <Stack spacing={2} inert={disabled} sx={{ opacity: disabled ? 0.6 : 1 }}>
      <Typography color="textSecondary">{t("week.designHint")}</Typography>
      <Row sx={{ gap: 1.5 }}>
        <DayField
          label={t("rounds.effectiveFrom")}
          value={fromDate}
          onChange={(fromDate) => change({ fromDate })}
        />
        <TextField
          select
          label={t("dispatch.searchTime")}
          value={seconds}
          onChange={({ target }) => change({ seconds: Number(target.value) })}
          sx={{ width: 140 }}
        >
          {SEARCH_SECONDS.map((option) => (
            <MenuItem key={option} value={option}>{`${option} s`}</MenuItem>
          ))}
        </TextField>
      </Row>
      <Autocomplete
        multiple
        disableCloseOnSelect
        options={services}
        value={services.filter(({ id }) => serviceIds.includes(id))}
        onChange={(_, chosen) => change({ serviceIds: chosen.map(({ id }) => id) })}
        getOptionKey={({ id }) => id}
        getOptionLabel={({ name }) => name}
        noOptionsText={t("crud.noMatches")}
        renderInput={(input) => (
          <TextField {...input} label={t("services.list")} helperText={t("week.allServices")} />
        )}
      />
      <div>
        <FormControlLabel
          label={t("week.moveDays")}
          control={<Checkbox />}
          checked={moveDays}
          onChange={(_, moveDays) => change({ moveDays })}
        />
        <FormHelperText>{t("week.moveDaysHint")}</FormHelperText>
      </div>
      {moveDays && weekdayOf(fromDate) > 1 && <Alert severity="info">{t("week.midWeek")}</Alert>}
    </Stack>
  );
}
