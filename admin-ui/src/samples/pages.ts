import type { NameIn } from "../i18n/catalogue";

type Entry = [link: NameIn<"samples.titles">, icon: string];

/** Every sample page, by its section of the menu. The search and the bookmarks offer the same pages. */
export const SECTIONS = {
  dashboards: [
    ["/dashboard/analytics", "Chart"],
    ["/dashboard/ecommerce", "Cart"],
  ],
  apps: [
    ["/apps/email", "Mail"],
    ["/apps/chat", "Chat"],
    ["/apps/todo", "Check"],
    ["/apps/calendar", "Calendar"],
  ],
  invoices: [
    ["/apps/invoice/list", "File"],
    ["/apps/invoice/preview", "Eye"],
    ["/apps/invoice/edit", "Edit"],
    ["/apps/invoice/add", "Plus"],
  ],
  shop: [
    ["/apps/ecommerce/shop", "Store"],
    ["/apps/ecommerce/product-detail", "Package"],
    ["/apps/ecommerce/wishlist", "Heart"],
    ["/apps/ecommerce/checkout", "Cart"],
  ],
  users: [
    ["/apps/user/list", "Users"],
    ["/apps/user/view", "User"],
    ["/apps/user/edit", "Edit"],
  ],
  pages: [
    ["/pages/account-settings", "Settings"],
    ["/pages/profile", "User"],
    ["/pages/faq", "Help"],
    ["/pages/knowledge-base", "Book"],
    ["/pages/pricing", "CreditCard"],
    ["/pages/blog/list", "File"],
    ["/pages/blog/detail", "Eye"],
    ["/pages/blog/edit", "Edit"],
  ],
  login: [
    ["/access-control", "Lock"],
    ["/pages/login-v1", "Login"],
    ["/pages/login-v2", "Login"],
    ["/pages/register-v1", "Plus"],
    ["/pages/register-v2", "Plus"],
    ["/pages/forgot-password-v1", "Help"],
    ["/pages/forgot-password-v2", "Help"],
    ["/pages/reset-password-v1", "Refresh"],
    ["/pages/reset-password-v2", "Refresh"],
  ],
  misc: [
    ["/misc/coming-soon", "Calendar"],
    ["/misc/not-authorized", "Lock"],
    ["/misc/maintenance", "Settings"],
    ["/misc/error", "Help"],
  ],
  gallery: [
    ["/ui-element", "File"],
    ["/colors", "Palette"],
    ["/icons", "Heart"],
    ["/cards", "CreditCard"],
    ["/cards/analytics", "Chart"],
    ["/cards/statistics", "Chart"],
    ["/components", "Package"],
    ["/extensions", "Link"],
    ["/page-layout", "Layout"],
    ["/forms", "Edit"],
    ["/tables", "Table"],
    ["/datatables", "Users"],
    ["/charts", "Chart"],
    ["/maps", "Map"],
  ],
} satisfies Record<string, Entry[]>;

export const PAGES: Entry[] = Object.values(SECTIONS).flat();
