import Icon from "@mui/icons-material/WidgetsOutlined";

/** The way in, from the product's menu. */
export default { items: [{ label: "samples.label", path: "/dashboard/analytics", Icon }] } as const;
