import Star from "@mui/icons-material/Star";
import StarBorder from "@mui/icons-material/StarBorder";
import { IconButton, Menu, MenuItem, Tooltip } from "@mui/material";
import { useState } from "react";
import { Link, useLocation } from "react-router";
import { post, request } from "../api/client";
import type { Api } from "../api/types";
import { fieldKinds } from "../crud/fields";
import { ActionDialog } from "../crud/form/DialogButton";
import { useAction, useApi } from "../crud/useApi";
import { t } from "../i18n/catalogue";
import { isRefused } from "./pages";

const title = fieldKinds<Api["Bookmark"]>().text("title", "common.name", {
  required: true,
  initial: () => document.querySelector("h1")?.textContent.slice(0, 200),
});

export function Bookmarks() {
  const { pathname, search } = useLocation();
  const link = pathname + search;
  const [anchor, setAnchor] = useState<HTMLElement>();
  const [isAdding, setAdding] = useState(false);
  const saved = useApi<Api["Bookmark"][]>("bookmarks").data ?? [];
  // Some may date from another access.
  const bookmarks = saved.filter((bookmark) => !isRefused(bookmark.link));
  const remove = useAction(() => request("bookmarks", { method: "DELETE", body: { link } }));
  const isMarked = saved.some((bookmark) => bookmark.link === link);
  const close = () => setAnchor(undefined);
  return (
    <>
      <Tooltip title={t("app.bookmarks")}>
        <IconButton
          color={isMarked ? "warning" : "inherit"}
          aria-haspopup="menu"
          onClick={(event) => setAnchor(event.currentTarget)}
        >
          {isMarked ? <Star /> : <StarBorder />}
        </IconButton>
      </Tooltip>
      <Menu anchorEl={anchor} open={!!anchor} onClose={close} onClick={close}>
        {bookmarks.map((bookmark, index) => (
          <MenuItem
            key={bookmark.link}
            component={Link}
            to={bookmark.link}
            divider={index === bookmarks.length - 1}
          >
            {bookmark.title}
          </MenuItem>
        ))}
        <MenuItem
          onClick={() => (isMarked ? remove.mutate() : setAdding(true))}
          sx={{ color: "primary.main" }}
        >
          {t(isMarked ? "app.unbookmark" : "app.bookmark")}
        </MenuItem>
      </Menu>
      {isAdding && (
        <ActionDialog
          title={t("app.bookmark")}
          label={t("common.save")}
          fields={[title]}
          act={(payload) => post("bookmarks", { ...payload, link })}
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}
