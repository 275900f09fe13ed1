import { Button, Link as MuiLink, type ButtonProps } from "@mui/material";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { t, type Key } from "../../i18n/catalogue";

export function LinkButton({
  to,
  label,
  ...button
}: Pick<ButtonProps, "variant" | "size"> & { to: string; label: Key }) {
  return (
    <Button component={Link} to={to} variant="contained" {...button}>
      {t(label)}
    </Button>
  );
}

export function TextLink({
  to,
  color = "inherit",
  children,
}: {
  to: string;
  color?: string;
  children: ReactNode;
}) {
  return (
    <MuiLink component={Link} to={to} color={color} underline="hover">
      {children}
    </MuiLink>
  );
}
