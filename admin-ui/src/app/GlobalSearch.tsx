import Search from "@mui/icons-material/Search";
import { Autocomplete, ListItemText, TextField } from "@mui/material";
import { useDeferredValue, useEffect, useRef, useState } from "react";
import { useNavigate } from "react-router";
import type { Api } from "../api/types";
import { useApi } from "../crud/useApi";
import { text as customers } from "../features/customers/messages";
import { text as places } from "../features/places/messages";
import { t } from "../i18n/catalogue";
import { fold } from "../i18n/fold";
import { text } from "./messages";
import { menuSections, underSettings } from "./navigation";

const PER_GROUP = 4;
const GROUPS = { customers: customers.list, places: places.list, people: text.people };
const pages = [...menuSections.flatMap(({ items }) => items), ...underSettings].map(
  ({ label, path }) => ({
    group: t(text.pages),
    title: t(label),
    detail: "",
    link: path,
  }),
);

export function GlobalSearch() {
  const navigate = useNavigate();
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  const q = useDeferredValue(typed.trim());
  const found = useApi<Api["SearchGroup"][]>("search", { q }, { enabled: q !== "" });
  const records = q
    ? (found.data ?? []).flatMap(({ group, items }) =>
        items.map((item) => ({ ...item, group: t(GROUPS[group]) })),
      )
    : [];

  useEffect(() => {
    function focus(event: KeyboardEvent) {
      if (!((event.ctrlKey || event.metaKey) && event.key === "k")) return;
      event.preventDefault();
      input.current?.focus();
    }
    addEventListener("keydown", focus);
    return () => removeEventListener("keydown", focus);
  }, []);

  return (
    <Autocomplete
      value={null}
      inputValue={typed}
      onInputChange={(_, words, reason) => setTyped(reason === "input" ? words : "")}
      onChange={(_, item) => item && navigate(item.link)}
      options={[
        ...pages.filter(({ title }) => fold(title).includes(fold(q))).slice(0, PER_GROUP),
        ...records,
      ]}
      filterOptions={(all) => all}
      groupBy={(item) => item.group}
      getOptionKey={(item) => item.link}
      getOptionLabel={(item) => item.title}
      renderOption={({ key, ...option }, item) => (
        <li key={key} {...option}>
          <ListItemText primary={item.title} secondary={item.detail} sx={{ m: 0 }} />
        </li>
      )}
      renderInput={({ slotProps, ...field }) => (
        <TextField
          {...field}
          inputRef={input}
          placeholder={t(text.search)}
          slotProps={{
            input: {
              ...slotProps.input,
              startAdornment: <Search fontSize="small" sx={{ ml: 0.5 }} />,
            },
            htmlInput: { ...slotProps.htmlInput, "aria-label": t(text.search) },
          }}
        />
      )}
      noOptionsText={t(text.nothingFound)}
      loading={found.isFetching}
      forcePopupIcon={false}
      autoHighlight
      blurOnSelect
      slotProps={{ listbox: { sx: { maxHeight: "75vh" } }, popper: { sx: { minWidth: 280 } } }}
      sx={{ flex: "0 1 400px", minWidth: 0 }}
    />
  );
}
