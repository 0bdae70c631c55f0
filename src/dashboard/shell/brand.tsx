export const Brand = () => (
  <span className="brand">
    <img src="/dashboard/icon.svg" alt="" width={22} height={22} /> Riplog
  </span>
);
