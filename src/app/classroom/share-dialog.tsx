import './share.css';
import { useState } from 'react';
import { entryOf, parseState } from '../../quantum/states/spec.ts';
import { Segmented } from '../controls/segmented.tsx';
import { Code, Sheet } from '../controls/sheet.tsx';
import { currentLink } from '../state/history.ts';
import { useExplorer } from '../state/store.ts';
import { EmbedMaker } from './embed-maker.tsx';
import { mysteryAddress, newSalt } from './links.ts';
import { isHidden } from './parameters.ts';
import { QrCode } from './qr-code.tsx';

function PlainLink() {
  const fromFiles = useExplorer(({ source }) => !!source);
  return (
    <>
      <p>
        The link holds this whole view.
        {fromFiles && ' It never holds your files, so whoever follows it has to open them too.'}
      </p>
      <QrCode address={currentLink()} />
      <Code label="Link">{currentLink()}</Code>
    </>
  );
}

function MysteryLink() {
  const explorer = useExplorer();
  const [salt] = useState(newSalt);
  const address = mysteryAddress(explorer, salt);
  const { label } = entryOf(parseState(explorer.settings.state).name);
  return (
    <>
      <p>
        This link hides the present state (<b>{label}</b>). Students measure it, choose the readings and the
        method, and guess. Then they see the truth, and the fidelity of their guess.
      </p>
      <QrCode address={address} />
      <Code label="Mystery link">{address}</Code>
      <a href={address} target="_blank">
        Try it in a new tab
      </a>
    </>
  );
}

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

const parts = { link: PlainLink, mystery: MysteryLink, embed: EmbedMaker };
const labels = { link: 'Link and QR code', mystery: 'Mystery state', embed: 'Embed' };

export type Sharing = keyof typeof parts;

export default function ShareDialog({ first, onClose }: { first: Sharing; onClose: () => void }) {
  const [part, setPart] = useState(first);
  const fromFiles = useExplorer(({ source }) => !!source);
  const hidden = useExplorer(({ view }) => isHidden(view));
  const needsSimulation = fromFiles ? 'A link never holds your files. Close them first.' : undefined;
  const Part = parts[part];
  return (
    <Sheet title="Share" className="share" onClose={onClose}>
      <Segmented
        label="What to share"
        choices={labels}
        value={part}
        unavailable={{
          mystery: hidden ? 'Solve this mystery first.' : needsSimulation,
          embed: needsSimulation,
        }}
        onChange={setPart}
      />
      {LOOPBACK.includes(location.hostname) && (
        <p className="notice">
          This page is served to this computer alone, so its links open on no other. For a class, put the
          folder dist/site on a web server and share from there.
        </p>
      )}
      <Part />
    </Sheet>
  );
}
