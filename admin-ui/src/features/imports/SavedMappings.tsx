import { MenuItem, TextField } from "@mui/material";
import { useState } from "react";
import { post, put, request } from "../../api/client";
import type { Api } from "../../api/types";
import type { Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { DialogButton } from "../../crud/form/DialogButton";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import type { Mapping } from "./mapping";

type Saved = Omit<Api["ImportMapping"], "mapping"> & { mapping: Mapping };

export function SavedMappings({
  mapping,
  onChoose,
}: {
  mapping: Mapping;
  /** Without it, the mapping can only be saved. */
  onChoose?(mapping: Mapping): void;
}) {
  const saved = useApi<Saved[]>("importMappings").data ?? [];
  const [id, setId] = useState<number>();
  const chosen = saved.find((each) => each.id === id);
  const name = fieldKinds<Saved>().text("name", "common.name", {
    required: true,
    initial: () => chosen?.name,
  });

  async function save(payload: Values) {
    const namesake = saved.find((each) => each.name === payload.name);
    const stored = await (namesake
      ? put<Saved>(`importMappings/${namesake.id}`, { mapping })
      : post<Saved>("importMappings", { ...payload, mapping }));
    setId(stored.id);
  }

  function choose(each: Saved) {
    setId(each.id);
    onChoose?.(each.mapping);
  }

  return (
    <>
      {onChoose && saved.length > 0 && (
        <TextField
          select
          label={t("imports.savedMapping")}
          value={chosen?.id ?? ""}
          sx={{ width: 220 }}
        >
          {saved.map((each) => (
            <MenuItem key={each.id} value={each.id} onClick={() => choose(each)}>
              {each.name}
            </MenuItem>
          ))}
        </TextField>
      )}
      <DialogButton
        button={{ variant: "text" }}
        label={t("imports.saveMapping")}
        fields={[name]}
        act={save}
      />
      {chosen && (
        <DialogButton
          isDangerous
          button={{ variant: "text" }}
          label={t("imports.deleteMapping")}
          title={chosen.name}
          act={() => request(`importMappings/${chosen.id}`, { method: "DELETE" })}
        />
      )}
    </>
  );
}
