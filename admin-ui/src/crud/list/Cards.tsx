import { Box, List, ListItem, ListItemButton, Typography, useMediaQuery } from "@mui/material";
import { Link } from "react-router";
import { seesOffice } from "../../api/rights";
import { t } from "../../i18n/catalogue";
import { pathTo, type Field, type Stored } from "../descriptor";

/** Admins keep the table, for its selection and sorting. */
export const useShowsCards = () =>
  useMediaQuery((theme) => theme.breakpoints.down("sm"), { noSsr: true }) && !seesOffice();

/** A list's rows for a phone, where a table would hide half of its columns. */
export function Cards({
  resource,
  records,
  columns,
}: {
  resource: string;
  records: Stored[];
  columns: Field<Stored>[];
}) {
  const [first, ...others] = columns;
  return (
    <List disablePadding>
      {records.map((record) => (
        <ListItem key={record.id} disablePadding sx={{ borderTop: 1, borderColor: "divider" }}>
          <ListItemButton
            component={Link}
            to={pathTo.show(resource, record.id)}
            sx={{ display: "block", overflowWrap: "anywhere" }}
          >
            <Typography component="div" sx={{ fontWeight: 600 }}>
              {first?.show?.(record)}
            </Typography>
            {others
              .filter(({ show }) => show?.(record))
              .map(({ source, label, show }) => (
                <Box
                  key={source}
                  sx={{
                    display: "flex",
                    justifyContent: "space-between",
                    gap: 2,
                    fontSize: 13.5,
                    textAlign: "right",
                  }}
                >
                  <Box sx={{ color: "text.secondary", flex: "none" }}>{t(label)}</Box>
                  <div>{show?.(record)}</div>
                </Box>
              ))}
          </ListItemButton>
        </ListItem>
      ))}
    </List>
  );
}
