import { Autocomplete, Box, MenuItem, MenuList, Popover, TextField } from "@mui/material";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { post, useSample } from "../server/client";
import { IconAction } from "../widgets/controls";
import { titleAt } from "../widgets/format";
import { Icon } from "../widgets/Icon";
import type { Shortcut } from "./data";

const IN_HEADER = 6;

export function Bookmarks() {
  const navigate = useNavigate();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const { bookmarks = [], suggestions = [] } =
    useSample<Record<string, Shortcut[]>>("/api/bookmarks/data").data ?? {};
  const toggle = useAction((id: number) => post("/api/bookmarks/update", { id }));
  const close = () => setAnchor(undefined);
  return (
    <>
      <Box sx={{ display: { xs: "none", lg: "flex" } }}>
        {bookmarks.slice(0, IN_HEADER).map(({ id, link, icon }) => (
          <IconAction key={id} label={titleAt(link)} onClick={() => navigate(link)}>
            <Icon name={icon} />
          </IconAction>
        ))}
      </Box>
      <IconAction
        label={t("app.bookmarks")}
        color="warning"
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        <Icon name="Star" fontSize="medium" />
      </IconAction>
      <Popover
        open={!!anchor}
        anchorEl={anchor}
        onClose={close}
        anchorOrigin={{ vertical: "bottom", horizontal: -200 }}
      >
        <MenuList onClick={close}>
          {bookmarks.map(({ id, link, icon }) => (
            <MenuItem key={id} component={Link} to={link} sx={{ gap: 1.5 }}>
              <Icon name={icon} color="action" />
              {titleAt(link)}
            </MenuItem>
          ))}
        </MenuList>
        <Autocomplete
          multiple
          disableClearable
          options={suggestions}
          value={bookmarks}
          isOptionEqualToValue={(a, b) => a.id === b.id}
          getOptionLabel={({ link }) => titleAt(link)}
          onChange={(_event, _chosen, _reason, changed) =>
            changed && toggle.mutate(changed.option.id)
          }
          renderInput={(field) => <TextField {...field} label={t("app.bookmarks")} />}
          sx={{ width: 320, p: 2, pt: 1 }}
        />
      </Popover>
    </>
  );
}
