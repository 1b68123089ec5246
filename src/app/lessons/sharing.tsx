import { useState } from 'react';
import { download } from '../export/download.ts';
import { Icon } from '../icons.tsx';
import { useExplorer } from '../state/store.ts';
import { addressOf, start } from './navigation.ts';
import { type Sequence, titleOf } from './sequence.ts';
import { fileText, pack } from './transport.ts';

const tell = (notice: string) => useExplorer.setState({ notice });

/** The ways in which a draft leaves the editor: on the screen, as a link and as a file. */
export function Sharing({ id, sequence }: { id: string; sequence: Sequence }) {
  const [copied, setCopied] = useState<Sequence>();
  const empty = sequence.steps.length === 0;
  const present = () => start(sequence, { draft: id, sequence: pack(sequence), present: true });
  const copy = async () => {
    const packed = pack(sequence);
    if (!packed) return tell('This sequence is too long for a link. Save it as a file.');
    try {
      await navigator.clipboard.writeText(addressOf(sequence, packed));
      setCopied(sequence);
    } catch {
      tell('The browser would not copy the link. Copy it from the address bar, or save the file.');
    }
  };
  const name = titleOf(sequence)
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 60);
  return (
    <div className="tools">
      <button type="button" className="small" disabled={empty} onClick={present}>
        <Icon name="present" />
        Present from the start
      </button>
      <button type="button" className="small" disabled={empty} onClick={() => void copy()}>
        <Icon name={copied === sequence ? 'check' : 'link'} />
        <span aria-live="polite">{copied === sequence ? 'Copied' : 'Copy its link'}</span>
      </button>
      <button
        type="button"
        className="small"
        onClick={() => download(`${name}.sequence.json`, [fileText(sequence)])}
      >
        <Icon name="save" />
        Save file
      </button>
    </div>
  );
}
