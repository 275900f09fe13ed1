import { Card, CardActionArea, Typography } from "@mui/material";
import { Link } from "react-router";

interface Props {
  label: string;
  value: string;
  detail?: string;
  to: string;
  color?: string;
}

/** A number that opens the rows behind it. */
export function Figure({ label, value, detail, to, color }: Props) {
  return (
    <Card>
      <CardActionArea
        component={Link}
        to={to}
        sx={{
          display: "grid",
          alignContent: "space-between",
          justifyContent: "stretch",
          height: "100%",
          p: 2,
        }}
      >
        <Typography variant="body2" color="textSecondary">
          {label}
        </Typography>
        <Typography sx={{ color, fontSize: 26, fontWeight: 650, letterSpacing: "-0.02em" }}>
          {value}
        </Typography>
        {detail && (
          <Typography variant="body2" color="textSecondary">
            {detail}
          </Typography>
        )}
      </CardActionArea>
    </Card>
  );
}
