import Icon from "@mui/icons-material/WidgetsOutlined";
import { messages } from "../i18n/catalogue";

const { label } = messages("samples", {
  label: ["Ukázky", "Samples", "Beispiele", "Exemples", "Exemplos"],
});

/** The way in, from the product's menu. */
export default { items: [{ label, path: "/dashboard/analytics", Icon }] };
