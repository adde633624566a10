import { CircleAlert } from "lucide-react";
import { Component, type ReactNode, Suspense } from "react";
import { Empty, Loading } from "./status";

interface Props {
  /** Going to another page clears a failure. */
  page?: string;
  /** Goes round what stands in for the children, such as their page's top bar. */
  frame?: (standIn: ReactNode) => ReactNode;
  children: ReactNode;
}

/** Stands in for a view while its code loads, and if that fails or the view throws. React would blank the page. */
export class Guarded extends Component<Props> {
  override state = { failed: false, page: this.props.page };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  static getDerivedStateFromProps({ page }: Props, state: Guarded["state"]) {
    return page === state.page ? null : { failed: false, page };
  }

  override render() {
    const { frame = (standIn) => standIn, children } = this.props;
    if (!this.state.failed) return <Suspense fallback={frame(<Loading />)}>{children}</Suspense>;
    return frame(
      <Empty icon={CircleAlert} title="This didn't load">
        <p role="alert">The server may be out of reach, or have been upgraded. Your edits are kept.</p>
        {/* A browser remembers a script that failed for as long as the page lives. */}
        <button className="button" onClick={() => location.reload()}>
          Reload the page
        </button>
      </Empty>,
    );
  }
}
