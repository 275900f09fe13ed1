import { Badge } from "@mui/material";
import { useNavigate } from "react-router";
import { t } from "../../i18n/catalogue";
import { useSample } from "../server/client";
import { IconAction } from "../widgets/controls";
import { Icon } from "../widgets/Icon";
import type { CartProduct } from "./calls";

export const useCart = () => useSample<{ products: CartProduct[] }>("/apps/ecommerce/cart");

export function CartButton() {
  const navigate = useNavigate();
  return (
    <IconAction label={t("samples.shop.cart")} onClick={() => navigate("/apps/ecommerce/checkout")}>
      <Badge badgeContent={useCart().data?.products.length} color="primary" overlap="circular">
        <Icon name="Cart" fontSize="medium" />
      </Badge>
    </IconAction>
  );
}
