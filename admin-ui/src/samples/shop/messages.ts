import { bilingual } from "../widgets/bilingual";

export const text = bilingual("shop", {
  addToCart: ["Do košíku", "Add to cart"],
  viewCart: ["Zobrazit košík", "View cart"],
  wish: ["Na seznamu přání", "On the wishlist"],
  noWishes: ["Seznam přání je prázdný.", "Your wishlist is empty."],
  emptyCart: ["Košík je prázdný.", "Your cart is empty."],
  toShop: ["Do obchodu", "Go to the shop"],
  freeShipping: ["Doprava zdarma", "Free shipping"],
  rating: ["Hodnocení %{rating} z 5", "Rated %{rating} of 5"],
  colour: ["Barva", "Colour"],
  cart: ["Košík", "Cart"],
  payment: ["Platba", "Payment"],
  summary: ["Souhrn", "Summary"],
  price: ["Cena zboží", "Price"],
  discount: ["Sleva", "Discount"],
  terms: [
    "Doručení %{day} · sleva %{discount} · nabídky: %{offers}",
    "Arrives %{day} · %{discount} off · offers: %{offers}",
  ],
  proceed: ["Pokračovat", "Continue"],
  order: ["Objednat", "Place the order"],
  ordered: [
    "Děkujeme. Je to jen ukázka, nic se neplatí ani neposílá.",
    "Thank you. In a sample, nothing is paid or sent.",
  ],
});

export const orders = bilingual("shop.orders", {
  featured: ["Doporučené", "Featured"],
  "price-asc": ["Nejlevnější", "Lowest price"],
  "price-desc": ["Nejdražší", "Highest price"],
});

export const payments = bilingual("shop.payments", {
  card: ["Kartou", "By card"],
  transfer: ["Převodem", "By transfer"],
  delivery: ["Na dobírku", "On delivery"],
});

export const colors = bilingual("shop.colors", {
  primary: ["Fialová", "Purple"],
  success: ["Zelená", "Green"],
  warning: ["Oranžová", "Orange"],
  danger: ["Červená", "Red"],
  info: ["Modrá", "Blue"],
});
