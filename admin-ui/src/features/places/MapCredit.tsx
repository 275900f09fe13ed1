import { Link, Typography, type TypographyProps } from "@mui/material";
import { t } from "../../i18n/catalogue";

/** OpenStreetMap's licence asks for it wherever its addresses are shown. */
export function MapCredit(props: TypographyProps) {
  return (
    <Typography variant="caption" component="p" color="textSecondary" {...props}>
      <Link
        href="https://www.openstreetmap.org/copyright"
        target="_blank"
        rel="noreferrer"
        color="inherit"
      >
        {t("places.mapCredit")}
      </Link>
    </Typography>
  );
}
