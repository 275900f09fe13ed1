import Search from "@mui/icons-material/Search";
import { Autocomplete, ListItemText, TextField } from "@mui/material";
import { useDeferredValue, useEffect, useRef, useState, type KeyboardEvent as Press } from "react";
import { useNavigate } from "react-router";
import type { Api } from "../api/types";
import { useApi } from "../crud/useApi";
import { t } from "../i18n/catalogue";
import { pagesMatching } from "./pageSearch";
import { isRefused } from "./pages";

const GROUPS = {
  customers: "customers.list",
  places: "places.list",
  people: "app.people",
  skips: "skips.list",
  invoices: "invoices.list",
} as const;

function useOptions(typed: string) {
  const q = useDeferredValue(typed);
  const found = useApi<Api["SearchGroup"][]>("search", { q }, { enabled: q !== "" });
  const records = q
    ? (found.data ?? []).flatMap(({ group, items }) =>
        items
          .filter(({ link }) => !isRefused(link))
          .map((item) => ({ ...item, group: t(GROUPS[group]) })),
      )
    : [];

  const pages = pagesMatching(q);
  const hasFoundNobody =
    q !== "" &&
    !pages.length &&
    !found.isPlaceholderData &&
    found.data?.every(({ group }) => group !== "customers");
  const newCaller = {
    group: t("desk.nobodyFound"),
    title: t("desk.newCaller"),
    detail: "",
    link: `/order?${new URLSearchParams({ q })}`,
  };

  return {
    options: [...pages, ...records, ...(hasFoundNobody && !isRefused("/order") ? [newCaller] : [])],
    isBehind: q !== typed || (q !== "" && (found.isPending || found.isPlaceholderData)),
  };
}

export function GlobalSearch() {
  const navigate = useNavigate();
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  const { options, isBehind } = useOptions(typed.trim());
  const [opensFirst, setOpensFirst] = useState(false);
  const first = options[0]?.link;

  /** Until the answer comes, the list is that of earlier words, perhaps of the last caller. */
  function holdEnter(event: Press & { defaultMuiPrevented?: boolean }) {
    const isHeld = event.key === "Enter" && isBehind;
    if (isHeld) event.defaultMuiPrevented = true;
    setOpensFirst(isHeld);
  }

  useEffect(() => {
    if (!opensFirst || isBehind || !first) return;
    input.current?.blur();
    void navigate(first);
  }, [opensFirst, isBehind, first, navigate]);

  useEffect(() => {
    function focus(event: KeyboardEvent) {
      if (!((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "k")) return;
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
      onInputChange={(_, words, reason) => {
        setTyped(reason === "input" ? words : "");
        setOpensFirst(false);
      }}
      onKeyDown={holdEnter}
      onBlur={() => setOpensFirst(false)}
      onChange={(_, item) => item && navigate(item.link)}
      options={options}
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
          placeholder={t("app.search")}
          slotProps={{
            input: {
              ...slotProps.input,
              startAdornment: <Search fontSize="small" sx={{ ml: 0.5 }} />,
            },
            htmlInput: { ...slotProps.htmlInput, "aria-label": t("app.search") },
          }}
        />
      )}
      noOptionsText={t("app.nothingFound")}
      loading={isBehind}
      forcePopupIcon={false}
      autoHighlight
      blurOnSelect
      slotProps={{ listbox: { sx: { maxHeight: "75vh" } }, popper: { sx: { minWidth: 280 } } }}
      sx={{ flex: "0 1 400px", minWidth: 0 }}
    />
  );
}
