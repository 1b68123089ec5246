import { useDeferredValue, useMemo } from 'react';
import { CopyButton } from '../controls/copy-button.tsx';
import { download } from '../export/download.ts';
import { Icon } from '../icons.tsx';
import { sequenceAddress, start } from './navigation.ts';
import { type Sequence, titleOf } from './sequence.ts';
import { fileText, pack } from './transport.ts';

function saveFile(sequence: Sequence) {
  const name =
    titleOf(sequence)
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'talk';
  download(`${name.slice(0, 60)}.sequence.json`, [fileText(sequence)]);
}

/** The ways in which a draft leaves the editor: on the screen, as a link and as a file. */
export function Sharing({ id, sequence }: { id: string; sequence: Sequence }) {
  const settled = useDeferredValue(sequence);
  const fitsLink = useMemo(() => !!pack(settled), [settled]);
  const empty = sequence.steps.length === 0;
  const present = () => start(sequence, { draft: id, sequence: pack(sequence), present: true });
  return (
    <div className="tools">
      <button type="button" className="small" disabled={empty} onClick={present}>
        <Icon name="present" />
        Present from the start
      </button>
      {fitsLink ? (
        <CopyButton
          icon="link"
          className="small"
          disabled={empty}
          text={() => sequenceAddress(sequence, pack(sequence))}
        >
          Copy its link
        </CopyButton>
      ) : (
        <span className="help">Too long for a link: share its file.</span>
      )}
      <button type="button" className="small" onClick={() => saveFile(sequence)}>
        <Icon name="save" />
        Save file
      </button>
    </div>
  );
}
