import { Box, ListItemButton, ListItemText } from "@mui/material";
import type { ReactNode } from "react";
import { Link } from "react-router";

interface Props {
  to: string;
  primary: ReactNode;
  secondary?: ReactNode;
  /** Stands at its end. */
  children?: ReactNode;
}

export function LinkedRow({ to, primary, secondary, children }: Props) {
  return (
    <ListItemButton
      component={Link}
      to={to}
      sx={{ gap: 1, mx: -1, px: 1, py: 0.25, borderRadius: 1, overflowWrap: "anywhere" }}
    >
      <ListItemText primary={primary} secondary={secondary} />
      <Box sx={{ flex: "none", maxWidth: "45%", textAlign: "right", fontSize: 13 }}>{children}</Box>
    </ListItemButton>
  );
}
