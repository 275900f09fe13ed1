import { Box, ListItemButton, Typography } from "@mui/material";
import { formatCount } from "../../i18n/format";
import { Icon } from "./Icon";

interface Props {
  items: { value: string; label: string; icon: string; color?: string; count?: number }[];
  chosen: string;
  onChoose(value: string): void;
}

/** Folders or topics: a column beside the content, or a strip above it on a narrow screen. */
export function SideList({ items, chosen, onChoose }: Props) {
  return (
    <Box sx={{ display: "flex", flexDirection: { lg: "column" }, gap: "2px", overflowX: "auto" }}>
      {items.map(({ value, label, icon, color, count }) => (
        <ListItemButton
          key={value}
          selected={value === chosen}
          aria-pressed={value === chosen}
          onClick={() => onChoose(value)}
          sx={{ flex: "none", gap: 1.25, px: 1.25, py: 0.75, borderRadius: 1 }}
        >
          <Icon
            name={icon}
            sx={{ color: color ?? (value === chosen ? "primary.main" : "text.secondary") }}
          />
          <Typography sx={{ flex: 1, fontWeight: value === chosen ? 600 : 450 }}>
            {label}
          </Typography>
          {!!count && (
            <Typography sx={{ color: "primary.main", fontWeight: 650 }}>
              {formatCount(count)}
            </Typography>
          )}
        </ListItemButton>
      ))}
    </Box>
  );
}

export const colorOf = (tone: string) => (tone === "neutral" ? "text.secondary" : `${tone}.main`);
