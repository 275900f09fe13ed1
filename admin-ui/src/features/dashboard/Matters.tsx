import Done from "@mui/icons-material/CheckCircleOutlined";
import { ListItemButton, Stack, Typography } from "@mui/material";
import { Link } from "react-router";
import { formatNumber } from "../../i18n/format";

export interface Matter {
  label: string;
  count: number;
  to: string;
  isUrgent?: boolean;
}

/** Those that have anything in them, each opening its rows. */
export function Matters({ matters, allWell }: { matters: Matter[]; allWell: string }) {
  const open = matters.filter(({ count }) => count > 0);
  if (!open.length)
    return (
      <Stack direction="row" spacing={1} sx={{ py: 1, alignItems: "center" }}>
        <Done color="success" />
        <Typography>{allWell}</Typography>
      </Stack>
    );
  return open.map(({ label, count, to, isUrgent }) => (
    <ListItemButton
      key={label}
      component={Link}
      to={to}
      sx={{ justifyContent: "space-between", gap: 2, mx: -1, px: 1, py: 0.75, borderRadius: 1 }}
    >
      <Typography>{label}</Typography>
      <Typography
        sx={{ fontSize: 17, fontWeight: 650, color: isUrgent ? "error.main" : "warning.main" }}
      >
        {formatNumber(count)}
      </Typography>
    </ListItemButton>
  ));
}
