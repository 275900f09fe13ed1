import { Autocomplete, TextField } from "@mui/material";
import { useState } from "react";
import { t } from "../../i18n/catalogue";
import { useSample } from "../server/client";
import type { Film } from "./data";

export function FilmSearch() {
  const [film, setFilm] = useState<Film | null>(null);
  const films =
    useSample<{ autoComplete: Film[] }>("/api/autocomplete/data").data?.autoComplete ?? [];
  return (
    <Autocomplete
      options={films}
      getOptionLabel={({ title }) => title}
      onChange={(_, chosen) => setFilm(chosen)}
      renderInput={(field) => (
        <TextField
          {...field}
          label={t("samples.search.film")}
          helperText={film && t("samples.search.rank", { rank: film.rank })}
        />
      )}
    />
  );
}
