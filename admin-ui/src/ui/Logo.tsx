import logo from "./logo.svg";

export const PRODUCT = "ASO";

export function Logo({ withName = true }: { withName?: boolean }) {
  return (
    <span className="logo">
      <img src={logo} alt={withName ? "" : PRODUCT} width={30} height={30} />
      {withName && PRODUCT}
    </span>
  );
}
