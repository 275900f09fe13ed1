import type { SvgIconComponent } from "@mui/icons-material";
import type { SvgIconProps } from "@mui/material";
import Plus from "@mui/icons-material/AddCircleOutlineOutlined";
import File from "@mui/icons-material/ArticleOutlined";
import Refresh from "@mui/icons-material/AutorenewOutlined";
import Chat from "@mui/icons-material/ChatBubbleOutlineOutlined";
import CreditCard from "@mui/icons-material/CreditCardOutlined";
import Trash from "@mui/icons-material/DeleteOutlined";
import Edit from "@mui/icons-material/EditOutlined";
import Calendar from "@mui/icons-material/EventOutlined";
import Heart from "@mui/icons-material/FavoriteBorderOutlined";
import Users from "@mui/icons-material/GroupOutlined";
import Help from "@mui/icons-material/HelpOutlineOutlined";
import Home from "@mui/icons-material/HomeOutlined";
import Inbox from "@mui/icons-material/InboxOutlined";
import Chart from "@mui/icons-material/InsightsOutlined";
import Package from "@mui/icons-material/Inventory2Outlined";
import Label from "@mui/icons-material/LabelOutlined";
import Link from "@mui/icons-material/LinkOutlined";
import Truck from "@mui/icons-material/LocalShippingOutlined";
import Lock from "@mui/icons-material/LockOutlined";
import Login from "@mui/icons-material/LoginOutlined";
import Mail from "@mui/icons-material/MailOutlined";
import Map from "@mui/icons-material/MapOutlined";
import Book from "@mui/icons-material/MenuBookOutlined";
import Palette from "@mui/icons-material/PaletteOutlined";
import User from "@mui/icons-material/PersonOutlined";
import Warning from "@mui/icons-material/ReportOutlined";
import Send from "@mui/icons-material/SendOutlined";
import Settings from "@mui/icons-material/SettingsOutlined";
import Cart from "@mui/icons-material/ShoppingCartOutlined";
import Phone from "@mui/icons-material/SmartphoneOutlined";
import Star from "@mui/icons-material/StarBorder";
import Store from "@mui/icons-material/StorefrontOutlined";
import Table from "@mui/icons-material/TableChartOutlined";
import Check from "@mui/icons-material/TaskAltOutlined";
import Layout from "@mui/icons-material/ViewQuiltOutlined";
import Eye from "@mui/icons-material/VisibilityOutlined";

export const ICONS: Record<string, SvgIconComponent> = {
  ...{ Book, Calendar, Cart, Chart, Chat, Check, CreditCard, Edit, Eye, File, Heart, Help },
  ...{ Home, Inbox, Label, Layout, Link, Lock, Login, Mail, Map, Package, Palette, Phone },
  ...{ Plus, Refresh, Send, Settings, Star, Store, Table, Trash, Truck, User, Users, Warning },
};

/** The template's data names its icons. */
export function Icon({ name, ...props }: SvgIconProps & { name: string }) {
  const Named = ICONS[name] ?? File;
  return <Named fontSize="small" {...props} />;
}
