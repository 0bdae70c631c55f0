import { Component, type ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { Empty } from "../ui/loaded.tsx";

/** Keeps a fault in one page from blanking the rest. After an upgrade, an open tab's next page is such a fault. */
export class Contained extends Component<
  { children: ReactNode; fallback?: ReactNode },
  { failed?: boolean }
> {
  override state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  override render() {
    if (!this.state.failed) return this.props.children;
    return (
      this.props.fallback ?? (
        <Empty title="This page could not be shown">
          <Button label="Reload" onClick={() => location.reload()} />
        </Empty>
      )
    );
  }
}
