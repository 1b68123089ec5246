import { Component, type ReactNode, Suspense } from 'react';

/** Holds parts of the page that load on demand, so that one that fails takes nothing else with it. */
export class Later extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  override render() {
    if (!this.state.failed) return <Suspense fallback={<div />}>{this.props.children}</Suspense>;
    return (
      <p className="notice" role="alert">
        This part of the page could not be shown. Reload the page; the link holds your settings.
      </p>
    );
  }
}
