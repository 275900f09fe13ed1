import ArrowBack from "@mui/icons-material/ArrowBack";
import {
  Alert,
  Box,
  Button,
  Card,
  LinearProgress,
  Stack,
  Typography,
  type SxProps,
} from "@mui/material";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { messageOf, Problem } from "../api/problem";
import { t } from "../i18n/catalogue";
import { PRODUCT } from "../ui/Logo";
import { Row } from "./Row";

interface Props {
  title: string;
  parent?: { title: string; path: string };
  actions?: ReactNode;
  narrow?: boolean;
  children?: ReactNode;
}

export function Page({ title, parent, actions, narrow, children }: Props) {
  return (
    <Stack spacing={2} useFlexGap sx={{ maxWidth: narrow ? 1040 : undefined }}>
      <title>{`${title} · ${PRODUCT}`}</title>
      <Row sx={{ alignItems: "flex-end", gap: 1.5 }}>
        <Box sx={{ flex: "1 1 auto", minWidth: 0 }}>
          {parent && (
            <Button
              component={Link}
              to={parent.path}
              size="small"
              color="inherit"
              startIcon={<ArrowBack />}
              sx={{ ml: -0.5, color: "text.secondary" }}
            >
              {parent.title}
            </Button>
          )}
          <Typography variant="h1">{title}</Typography>
        </Box>
        {actions && <Row sx={{ "&:empty": { display: "none" } }}>{actions}</Row>}
      </Row>
      {children}
    </Stack>
  );
}

export function Section({
  title,
  action,
  children,
  sx,
}: {
  title?: string;
  action?: ReactNode;
  children: ReactNode;
  sx?: SxProps;
}) {
  return (
    <Card component="section" sx={{ p: 2.5, minWidth: 0, ...sx }}>
      {title && (
        <Row sx={{ justifyContent: "space-between", mb: 1.5 }}>
          <Typography variant="h2">{title}</Typography>
          {action}
        </Row>
      )}
      {children}
    </Card>
  );
}

export function Empty({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <Stack spacing={2} sx={{ alignItems: "center", px: 2, py: 6, textAlign: "center" }}>
      <Typography color="textSecondary" sx={{ maxWidth: 480 }}>
        {text}
      </Typography>
      {children}
    </Stack>
  );
}

interface Asked<T> {
  data?: T;
  error?: unknown;
  refetch(): unknown;
}

/** A query's loading and error states. */
export function Loaded<T>({ query, children }: { query: Asked<T>; children(data: T): ReactNode }) {
  const { data, error } = query;
  const isRefused = error instanceof Problem && error.status >= 400 && error.status < 500;
  if (error && (isRefused || data === undefined)) return <Failure {...query} />;
  if (data === undefined) return <LinearProgress aria-label={t("common.loading")} sx={{ my: 2 }} />;
  // One failed reload must not take away the page, with its selection and its open dialog.
  return (
    <>
      {!!error && <Failure {...query} />}
      {children(data)}
    </>
  );
}

export function Failure({ error, refetch }: Asked<unknown>) {
  return (
    <Alert
      severity="error"
      action={
        <Button color="inherit" size="small" onClick={() => refetch()}>
          {t("common.retry")}
        </Button>
      }
    >
      {messageOf(error)}
    </Alert>
  );
}

export function Columns({ least = 260, children }: { least?: number; children: ReactNode }) {
  const gridTemplateColumns = `repeat(auto-fit, minmax(min(${least}px, 100%), 1fr))`;
  return <Box sx={{ display: "grid", gap: 2, gridTemplateColumns }}>{children}</Box>;
}
