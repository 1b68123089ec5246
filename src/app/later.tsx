import { Component, type ReactNode, Suspense } from 'react';

interface LaterProps {
  /** The class of the box that keeps its place meanwhile. */
  space?: string;
  children: ReactNode;
}

/** Holds parts of the page that load on demand, so that one that fails takes nothing else with it. */
export class Later extends Component<LaterProps, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  override render() {
    const { space, children } = this.props;
    if (!this.state.failed) return <Suspense fallback={<div className={space} />}>{children}</Suspense>;
    return (
      <p className="notice" role="alert">
        This part of the page could not be shown. Reload the page; the link holds your settings.
      </p>
    );
  }
}
