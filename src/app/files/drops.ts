import { useExplorer } from '../state/store.ts';

/** Files dropped anywhere go to the dialog. Left to itself, the browser would leave the page to show them. */
export function watchDrops(): void {
  addEventListener(
    'dragover',
    (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
  );
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    if (useExplorer.getState().view.embed) return;
    // A drop's entries can be had only while it is being handled.
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (entries.some(({ isDirectory }) => isDirectory))
      void import('./chosen-files.ts').then(({ openEntries }) => openEntries(entries));
    else useExplorer.setState({ opening: [...event.dataTransfer.files] });
  });
}
