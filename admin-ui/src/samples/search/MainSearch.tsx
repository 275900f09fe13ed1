import { Autocomplete, TextField } from "@mui/material";
import { useState } from "react";
import { useNavigate } from "react-router";
import { t } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";
import { useSample } from "../server/client";
import { titleAt } from "../widgets/format";
import { Icon } from "../widgets/Icon";
import { Person } from "../widgets/layout";
import type { Findable, SearchGroup } from "./calls";
import { found } from "./found";

const translated = (group: SearchGroup) => ({
  ...group,
  data: group.data.map((item) => (item.link ? { ...item, title: titleAt(item.link) } : item)),
});

function Result({ title, icon, by, size, file, email, date, img }: Findable) {
  if (!icon)
    return (
      <Person
        name={title}
        avatar={file ?? img}
        detail={`${by ?? email} · ${size ?? formatDay(date!)}`}
      />
    );
  return (
    <>
      <Icon name={icon} color="action" sx={{ mr: 1.5 }} />
      {title}
    </>
  );
}

export function MainSearch() {
  const navigate = useNavigate();
  const [typed, setTyped] = useState("");
  const groups =
    useSample<{ searchArr: SearchGroup[] }>("/api/main-search/data").data?.searchArr ?? [];

  function open({ link, file, title, id }: Findable) {
    if (file) Object.assign(document.createElement("a"), { href: file, download: title }).click();
    else void navigate(link ?? `/apps/user/view/${id}`);
  }

  return (
    <Autocomplete
      options={found(groups.map(translated), typed)}
      filterOptions={(options) => options}
      groupBy={({ groupTitle }) => t(`samples.search.${groupTitle}`)}
      getOptionLabel={({ title }) => title}
      renderOption={({ key, ...option }, item) => (
        <li key={key} {...option}>
          <Result {...item} />
        </li>
      )}
      renderInput={(field) => (
        <TextField
          {...field}
          placeholder={t("crud.search")}
          slotProps={{
            ...field.slotProps,
            htmlInput: { ...field.slotProps.htmlInput, "aria-label": t("crud.search") },
          }}
        />
      )}
      inputValue={typed}
      onInputChange={(_, words, reason) => setTyped(reason === "input" ? words : "")}
      value={null}
      onChange={(_, item) => item && open(item)}
      noOptionsText={t("app.nothingFound")}
      popupIcon={null}
      autoHighlight
      blurOnSelect
      slotProps={{ popper: { sx: { minWidth: 300 } }, listbox: { sx: { maxHeight: "80vh" } } }}
      sx={{ flex: "0 1 400px", minWidth: 0 }}
    />
  );
}
