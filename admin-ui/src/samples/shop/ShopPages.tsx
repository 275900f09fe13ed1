import { Pagination } from "@mui/material";
import { Empty, Loaded, Page } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useUrlState } from "../../crud/useUrlState";
import { keysIn, t, type Key } from "../../i18n/catalogue";
import { useSample } from "../server/client";
import { Choice, SearchBox } from "../widgets/controls";
import { parentAt, titleAt } from "../widgets/format";
import { Tiles } from "../widgets/layout";
import { SHOP_PAGE_SIZE, type ShownProduct } from "./calls";
import { ProductCard, SHOP } from "./ProductCard";

function Products({ products, empty }: { products: ShownProduct[]; empty: Key }) {
  if (!products.length) return <Empty text={t(empty)} />;
  return (
    <Tiles>
      {products.map((product) => (
        <ProductCard key={product.id} product={product} />
      ))}
    </Tiles>
  );
}

export function ShopPage() {
  const [asked, change] = useUrlState({ q: "", sortBy: "featured", page: "1" });
  const query = useSample<{ products: ShownProduct[]; total: number }>(
    "/apps/ecommerce/products",
    asked,
  );
  const pageCount = Math.ceil((query.data?.total ?? 0) / SHOP_PAGE_SIZE);
  return (
    <Page narrow title={titleAt(SHOP)}>
      <Row sx={{ gap: 1.5 }}>
        <SearchBox value={asked.q} onChange={(q) => change({ q, page: "1" })} />
        <Choice
          label="samples.words.sortBy"
          choices={keysIn("samples.shop.orders")}
          value={asked.sortBy}
          onChange={(sortBy) => change({ sortBy, page: "1" })}
        />
      </Row>
      <Loaded query={query}>
        {({ products }) => <Products products={products} empty="crud.noMatches" />}
      </Loaded>
      {pageCount > 1 && (
        <Pagination
          color="primary"
          count={pageCount}
          page={Number(asked.page)}
          onChange={(_, page) => change({ page: String(page) })}
          sx={{ alignSelf: "center" }}
        />
      )}
    </Page>
  );
}

export function WishlistPage() {
  const query = useSample<{ products: ShownProduct[] }>("/apps/ecommerce/wishlist");
  return (
    <Page narrow title={titleAt("/apps/ecommerce/wishlist")} parent={parentAt(SHOP)}>
      <Loaded query={query}>
        {({ products }) => <Products products={products} empty="samples.shop.noWishes" />}
      </Loaded>
    </Page>
  );
}
