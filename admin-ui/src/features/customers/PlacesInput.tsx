import { Chip, Stack, TextField, Typography } from "@mui/material";
import { useState } from "react";
import { useController } from "react-hook-form";
import type { Api } from "../../api/types";
import type { InputProps } from "../../crud/descriptor";
import { Row } from "../../crud/Row";
import { TargetSelect } from "../../crud/TargetSelect";
import { t } from "../../i18n/catalogue";
import { fold } from "../../i18n/fold";
import { placeTarget } from "../places/places";

// A city is one customer with thousands of places.
const MOST_SHOWN = 40;

export function PlacesInput({ source }: InputProps) {
  const { field } = useController({ name: source });
  const [words, setWords] = useState("");
  const linked: Api["Name"][] = field.value ?? [];
  const found = linked.filter(({ name }) => fold(name).includes(fold(words)));
  const without = (id: number) => linked.filter((place) => place.id !== id);
  return (
    <Stack spacing={1.5}>
      <Row>
        <TargetSelect
          target={placeTarget}
          label={t("customers.addPlace")}
          value=""
          onChange={(_, place) =>
            place && field.onChange([{ id: place.id, name: place.name }, ...without(place.id)])
          }
        />
        {linked.length > MOST_SHOWN && (
          <TextField
            label={t("customers.findPlace")}
            value={words}
            onChange={(event) => setWords(event.target.value)}
            sx={{ maxWidth: 260 }}
          />
        )}
      </Row>
      <Row sx={{ gap: 0.75 }}>
        {found.slice(0, MOST_SHOWN).map(({ id, name }) => (
          <Chip key={id} label={name} onDelete={() => field.onChange(without(id))} />
        ))}
        {found.length > MOST_SHOWN && t("crud.andMore", { count: found.length - MOST_SHOWN })}
      </Row>
      {linked.length > 0 && (
        <Typography variant="body2" color="textSecondary">
          {t("customers.unlinkHint")}
        </Typography>
      )}
    </Stack>
  );
}
