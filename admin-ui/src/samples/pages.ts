type Entry = [link: string, icon: string, czech: string, english: string];

const inBothVariants = ([link, icon, czech, english]: Entry) =>
  [1, 2].map((variant): Entry => [
    `${link}-v${variant}`,
    icon,
    `${czech} v${variant}`,
    `${english} v${variant}`,
  ]);

/** Every sample page, by its section of the menu. The search and the bookmarks offer the same pages. */
export const SECTIONS = {
  dashboards: [
    ["/dashboard/analytics", "Chart", "Analytika", "Analytics"],
    ["/dashboard/ecommerce", "Cart", "E-commerce", "E-commerce"],
  ],
  apps: [
    ["/apps/email", "Mail", "E-mail", "Email"],
    ["/apps/chat", "Chat", "Chat", "Chat"],
    ["/apps/todo", "Check", "Úkoly", "Todo"],
    ["/apps/calendar", "Calendar", "Kalendář", "Calendar"],
  ],
  invoices: [
    ["/apps/invoice/list", "File", "Seznam faktur", "Invoice list"],
    ["/apps/invoice/preview", "Eye", "Náhled faktury", "Invoice preview"],
    ["/apps/invoice/edit", "Edit", "Úprava faktury", "Edit invoice"],
    ["/apps/invoice/add", "Plus", "Nová faktura", "New invoice"],
  ],
  shop: [
    ["/apps/ecommerce/shop", "Store", "Obchod", "Shop"],
    ["/apps/ecommerce/product-detail", "Package", "Detail produktu", "Product detail"],
    ["/apps/ecommerce/wishlist", "Heart", "Seznam přání", "Wishlist"],
    ["/apps/ecommerce/checkout", "Cart", "Pokladna", "Checkout"],
  ],
  users: [
    ["/apps/user/list", "Users", "Seznam uživatelů", "User list"],
    ["/apps/user/view", "User", "Detail uživatele", "User detail"],
    ["/apps/user/edit", "Edit", "Úprava uživatele", "Edit user"],
  ],
  pages: [
    ["/pages/account-settings", "Settings", "Nastavení účtu", "Account settings"],
    ["/pages/profile", "User", "Profil", "Profile"],
    ["/pages/faq", "Help", "Časté dotazy", "FAQ"],
    ["/pages/knowledge-base", "Book", "Znalostní báze", "Knowledge base"],
    ["/pages/pricing", "CreditCard", "Ceník", "Pricing"],
    ["/pages/blog/list", "File", "Blog", "Blog"],
    ["/pages/blog/detail", "Eye", "Článek", "Blog post"],
    ["/pages/blog/edit", "Edit", "Úprava článku", "Edit post"],
  ],
  login: [
    ["/access-control", "Lock", "Řízení přístupu", "Access control"],
    ...inBothVariants(["/pages/login", "Login", "Přihlášení", "Login"]),
    ...inBothVariants(["/pages/register", "Plus", "Registrace", "Registration"]),
    ...inBothVariants(["/pages/forgot-password", "Help", "Zapomenuté heslo", "Forgotten password"]),
    ...inBothVariants(["/pages/reset-password", "Refresh", "Obnova hesla", "Password reset"]),
  ],
  misc: [
    ["/misc/coming-soon", "Calendar", "Již brzy", "Coming soon"],
    ["/misc/not-authorized", "Lock", "Bez oprávnění", "Not authorised"],
    ["/misc/maintenance", "Settings", "Údržba", "Maintenance"],
    ["/misc/error", "Help", "Stránka nenalezena", "Page not found"],
  ],
  gallery: [
    ["/ui-element", "File", "Typografie", "Typography"],
    ["/colors", "Palette", "Barvy", "Colours"],
    ["/icons", "Heart", "Ikony", "Icons"],
    ["/cards", "CreditCard", "Karty", "Cards"],
    ["/cards/analytics", "Chart", "Analytické karty", "Analytics cards"],
    ["/cards/statistics", "Chart", "Statistické karty", "Statistics cards"],
    ["/components", "Package", "Komponenty", "Components"],
    ["/extensions", "Link", "Rozšíření", "Extensions"],
    ["/page-layout", "Layout", "Rozvržení stránky", "Page layout"],
    ["/forms", "Edit", "Formuláře", "Forms"],
    ["/tables", "Table", "Tabulky", "Tables"],
    ["/datatables", "Users", "Zaměstnanci", "Employees"],
    ["/charts", "Chart", "Grafy", "Charts"],
    ["/maps", "Map", "Mapy", "Maps"],
  ],
} satisfies Record<string, Entry[]>;

export const PAGES: Entry[] = Object.values(SECTIONS).flat();
