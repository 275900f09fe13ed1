import { lazy, type ReactNode } from "react";
import { AccountSettingsPage } from "./account/AccountSettingsPage";
import { ProfilePage } from "./account/ProfilePage";
import { BlogDetailPage, BlogListPage } from "./blog/BlogPages";
import { BlogEditPage } from "./blog/BlogEditPage";
import { ChatPage } from "./chat/ChatPage";
import { EmailPage } from "./email/EmailPage";
import { EmployeesPage } from "./gallery/EmployeesPage";
import { EXHIBITS, GalleryPage } from "./gallery/GalleryPage";
import { FaqPage } from "./help/FaqPage";
import { CategoryPage, KnowledgeBasePage, QuestionPage } from "./help/KnowledgePages";
import { PricingPage } from "./help/PricingPage";
import { InvoiceAddPage, InvoiceEditPage } from "./invoices/InvoiceForm";
import { InvoiceListPage } from "./invoices/InvoiceListPage";
import { InvoicePreviewPage } from "./invoices/InvoicePreviewPage";
import { AccessControlPage } from "./login/AccessControlPage";
import { ForgotPasswordPage, LoginPage, RegisterPage, ResetPasswordPage } from "./login/LoginPages";
import { ComingSoonPage, ErrorPage, MaintenancePage, NotAuthorizedPage } from "./misc/MiscPages";
import { Layout } from "./shell/Layout";
import { CheckoutPage } from "./shop/CheckoutPage";
import { ProductPage } from "./shop/ProductPage";
import { ShopPage, WishlistPage } from "./shop/ShopPages";
import { TodoPage } from "./todo/TodoPage";
import { UserListPage } from "./users/UserListPage";
import { UserEditPage, UserViewPage } from "./users/UserPages";

const CalendarPage = lazy(() => import("./calendar/CalendarPage"));
const Dashboard = lazy(() => import("./dashboards/Dashboard"));

const withMenu = {
  "/dashboard/analytics": <Dashboard link="/dashboard/analytics" />,
  "/dashboard/ecommerce": <Dashboard link="/dashboard/ecommerce" />,
  "/cards/analytics": <Dashboard link="/cards/analytics" />,
  "/cards/statistics": <Dashboard link="/cards/statistics" />,
  "/charts/*": <Dashboard link="/charts" />,
  "/apps/email": <EmailPage />,
  "/apps/chat": <ChatPage />,
  "/apps/todo": <TodoPage />,
  "/apps/calendar": <CalendarPage />,
  "/apps/invoice/list": <InvoiceListPage />,
  "/apps/invoice/preview/:id?": <InvoicePreviewPage />,
  "/apps/invoice/edit/:id?": <InvoiceEditPage />,
  "/apps/invoice/add": <InvoiceAddPage />,
  "/apps/ecommerce/shop": <ShopPage />,
  "/apps/ecommerce/product-detail/:slug?": <ProductPage />,
  "/apps/ecommerce/wishlist": <WishlistPage />,
  "/apps/ecommerce/checkout": <CheckoutPage />,
  "/apps/user/list": <UserListPage />,
  "/apps/user/view/:id?": <UserViewPage />,
  "/apps/user/edit/:id?": <UserEditPage />,
  "/pages/account-settings": <AccountSettingsPage />,
  "/pages/profile": <ProfilePage />,
  "/pages/faq": <FaqPage />,
  "/pages/knowledge-base": <KnowledgeBasePage />,
  "/pages/knowledge-base/:category": <CategoryPage />,
  "/pages/knowledge-base/:category/:slug": <QuestionPage />,
  "/pages/pricing": <PricingPage />,
  "/pages/blog/list": <BlogListPage />,
  "/pages/blog/detail/:id?": <BlogDetailPage />,
  "/pages/blog/edit/:id?": <BlogEditPage />,
  "/access-control": <AccessControlPage />,
  "/datatables/*": <EmployeesPage />,
  ...Object.fromEntries(
    Object.keys(EXHIBITS).map((link) => [`${link}/*`, <GalleryPage link={link} />]),
  ),
};

const loginPages = (variant: string) => ({
  [`/pages/login-${variant}`]: <LoginPage variant={variant} />,
  [`/pages/register-${variant}`]: <RegisterPage variant={variant} />,
  [`/pages/forgot-password-${variant}`]: <ForgotPasswordPage variant={variant} />,
  [`/pages/reset-password-${variant}`]: <ResetPasswordPage variant={variant} />,
});

const withoutMenu = {
  ...loginPages("v1"),
  ...loginPages("v2"),
  "/misc/coming-soon": <ComingSoonPage />,
  "/misc/not-authorized": <NotAuthorizedPage />,
  "/misc/maintenance": <MaintenancePage />,
  "/misc/error": <ErrorPage />,
  "*": <ErrorPage />,
};

const routesOf = (pages: Record<string, ReactNode>) =>
  Object.entries(pages).map(([path, element]) => ({ path, element }));

export const routes = [
  { element: <Layout />, children: routesOf(withMenu) },
  ...routesOf(withoutMenu),
];
