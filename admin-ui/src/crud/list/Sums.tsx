import { Box, ButtonBase, Typography } from "@mui/material";
import { Link } from "react-router";
import { formatMoney } from "../../i18n/format";
import { Row } from "../Row";

interface Sum {
  label: string;
  /** Absent while it loads. */
  amount?: string;
  /** The rows behind it. */
  to?: string;
  /** For a sum other than zero. */
  color?: string;
}

const BOX = { display: "block", px: 1.25, py: 0.75, borderRadius: 1.5 };

/** What a whole list comes to, above its filters. */
export function Sums({ sums }: { sums: Sum[] }) {
  return (
    <Row role="status" sx={{ p: 1, gap: 0.5, borderBottom: 1, borderColor: "divider" }}>
      {sums.map((sum) =>
        sum.to ? (
          <ButtonBase
            key={sum.label}
            component={Link}
            to={sum.to}
            focusRipple
            sx={{ ...BOX, "&:hover": { bgcolor: "action.hover" } }}
          >
            <Labelled {...sum} />
          </ButtonBase>
        ) : (
          <Box key={sum.label} sx={BOX}>
            <Labelled {...sum} />
          </Box>
        ),
      )}
    </Row>
  );
}

function Labelled({ label, amount, color }: Sum) {
  return (
    <>
      <Typography variant="body2" color="textSecondary">
        {label}
      </Typography>
      <Typography sx={{ fontSize: 17, fontWeight: 650, color: Number(amount) ? color : undefined }}>
        {amount ? formatMoney(amount) : "…"}
      </Typography>
    </>
  );
}
