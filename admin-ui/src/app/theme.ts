import { alpha, createTheme, type ThemeOptions } from "@mui/material";
import * as muiLocales from "@mui/material/locale";
import { region } from "../i18n/locale";
import "@fontsource-variable/inter/wght.css";

// MUI's own few phrases, such as a pager's.
const muiLocale =
  (muiLocales as Record<string, object>)[region.replace("-", "")] ?? muiLocales.enUS;

// The same colours as in ui/base.css.
const PALETTES = {
  light: {
    primary: "#12704e",
    error: "#b3261e",
    warning: "#935400",
    info: "#1d5fae",
    page: "#f4f6f4",
    surface: "#ffffff",
    text: "#15201b",
    muted: "#55635c",
    line: "#dde3df",
  },
  dark: {
    primary: "#5fd0a0",
    error: "#ff9d94",
    warning: "#f5c165",
    info: "#8fbdf5",
    page: "#0e1412",
    surface: "#161e1b",
    text: "#e7eeea",
    muted: "#a0b0a8",
    line: "#2b3732",
  },
};

function themeOf(mode: "light" | "dark"): ThemeOptions {
  const colors = PALETTES[mode];
  const field = { size: "small", variant: "outlined", margin: "none", fullWidth: true } as const;
  const theme: ThemeOptions = {
    palette: {
      mode,
      primary: { main: colors.primary },
      secondary: { main: colors.primary },
      success: { main: colors.primary },
      error: { main: colors.error },
      warning: { main: colors.warning },
      info: { main: colors.info },
      background: { default: colors.page, paper: colors.surface },
      text: { primary: colors.text, secondary: colors.muted },
      divider: colors.line,
    },
    shape: { borderRadius: 8 },
    typography: {
      fontFamily: '"Inter Variable", system-ui, sans-serif',
      h1: {
        fontSize: 24,
        fontWeight: 650,
        letterSpacing: "-0.02em",
        lineHeight: 1.3,
        overflowWrap: "anywhere",
        textWrap: "balance",
      },
      h2: { fontSize: 16, fontWeight: 650, letterSpacing: "-0.01em", lineHeight: 1.4 },
      h3: { fontSize: 14, fontWeight: 650 },
      h6: { fontSize: 18, fontWeight: 650 },
      body1: { fontSize: 14 },
      body2: { fontSize: 13.5 },
      button: { fontSize: 14, fontWeight: 600, textTransform: "none" },
    },
    components: {
      MuiCssBaseline: {
        styleOverrides: {
          // A focused input must not stay under the header, or under a form's buttons.
          html: { scrollPadding: "64px 0 76px" },
          ".unbroken": { whiteSpace: "nowrap" },
          "td.unbroken": { maxWidth: 240, overflow: "hidden", textOverflow: "ellipsis" },
          "td .record-link:not(:hover)": { textDecoration: "none" },
          ".Mui-focusVisible": {
            outline: `2px solid ${colors.primary} !important`,
            outlineOffset: -2,
          },
        },
      },
      MuiButton: { defaultProps: { disableElevation: true } },
      MuiAlert: {
        styleOverrides: {
          standard: ({ ownerState: { severity = "success" } }) => ({
            backgroundColor: alpha(
              severity === "success" ? colors.primary : colors[severity],
              0.12,
            ),
          }),
        },
      },
      MuiPaper: { styleOverrides: { root: { backgroundImage: "none" } } },
      MuiCard: {
        defaultProps: { variant: "outlined" },
        styleOverrides: { root: { borderRadius: 12 } },
      },
      MuiTextField: { defaultProps: field },
      MuiFormControl: { defaultProps: field },
      MuiAutocomplete: { defaultProps: { fullWidth: true, size: "small" } },
      MuiOutlinedInput: {
        styleOverrides: {
          root: {
            backgroundColor: colors.surface,
            "& input:disabled": { WebkitTextFillColor: colors.muted },
          },
        },
      },
      MuiDialogActions: { styleOverrides: { root: { padding: "8px 24px 20px" } } },
      MuiTabs: {
        styleOverrides: { root: { minHeight: 44, borderBottom: `1px solid ${colors.line}` } },
      },
      MuiTab: { styleOverrides: { root: { minHeight: 44, minWidth: 72, paddingInline: 12 } } },
      MuiToggleButton: {
        styleOverrides: {
          root: { padding: "6px 12px", backgroundColor: colors.surface, color: colors.muted },
        },
      },
      MuiTableCell: {
        styleOverrides: {
          root: {
            height: 42,
            borderColor: colors.line,
            "&.MuiTableCell-alignRight": { fontVariantNumeric: "tabular-nums" },
          },
          sizeSmall: { padding: "4px 12px", "&:first-of-type": { paddingLeft: 16 } },
          head: {
            backgroundColor: `${alpha(colors.text, 0.03)} !important`,
            color: colors.muted,
            fontSize: 12.5,
            fontWeight: 600,
            lineHeight: 1.3,
          },
        },
      },
      RaFilterForm: {
        styleOverrides: {
          root: {
            flex: "1 1 320px !important",
            alignItems: "center !important",
            gap: "14px 8px",
            minHeight: "0 !important",
            padding: "0 !important",
            "@media (width >= 600px)": { "& [data-source=q]": { width: 170 } },
            "& .RaFilterFormInput-spacer": { display: "none" },
            "& .MuiFormControl-root": { marginTop: "0 !important" },
          },
        },
      },
      RaSelectInput: { styleOverrides: { root: { margin: 0 } } },
      RaSearchInput: { defaultProps: { variant: "outlined" } },
    } as ThemeOptions["components"],
  };
  // A theme is valid as options, but takes TypeScript a minute to prove so.
  return createTheme(theme, muiLocale) as object;
}

export const lightTheme = themeOf("light");
export const darkTheme = themeOf("dark");
