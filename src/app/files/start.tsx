import './start.css';
import { useState } from 'react';
import { open, openFolder, pastedFile } from './chosen-files.ts';
import { knownOf } from './draft.ts';
import type { examples } from './examples.ts';
import { RevealedFault } from './fields.tsx';

const EXAMPLES: Record<keyof typeof examples, [title: string, detail: string]> = {
  table: ['A cat state', 'One table of phase and quadrature'],
  phases: ['A kitten', 'A file for each phase, in volts, and the vacuum'],
  scan: ['Squeezed light', 'One trace, taken during a phase scan'],
  traces: ['A single photon', 'Raw traces, with no phase'],
};

async function openExample(name: keyof typeof examples) {
  const example = (await import('./examples.ts')).examples[name];
  const files = example.files();
  knownOf.set(files, example.known);
  open(files);
}

export function FileInput() {
  return (
    <input
      type="file"
      multiple
      autoFocus
      className="unseen"
      onChange={({ target }) => {
        open([...target.files!]);
        // The same file may be chosen again, once it has been put right.
        target.value = '';
      }}
    />
  );
}

/** The ways to bring files in. */
export function Start() {
  const [fault, setFault] = useState<string>();
  const paste = () =>
    navigator.clipboard.readText().then(
      (text) => (text.trim() ? open([pastedFile(text)]) : setFault('The clipboard holds no text.')),
      () => setFault('The browser would not hand over the clipboard. Paste with the keyboard instead.'),
    );
  return (
    <div className="start">
      <label className="drop-zone">
        <FileInput />
        <b>Drop files or a folder here, or choose files</b>
        <span className="help">
          Text, NumPy, MATLAB, HDF5, Excel, JSON or a zip of them; or a saved result.
          <br />
          They are read on this machine, and nothing is uploaded.
        </span>
      </label>
      <div className="buttons">
        <button type="button" onClick={() => void openFolder()}>
          Choose a folder
        </button>
        {navigator.clipboard && (
          <button type="button" onClick={() => void paste()}>
            Paste a table
          </button>
        )}
      </div>
      {fault && <RevealedFault message={fault} />}
      <section>
        <h3>Or try simulated files</h3>
        <div className="examples">
          {Object.entries(EXAMPLES).map(([name, [title, detail]]) => (
            <button key={name} type="button" onClick={() => void openExample(name as keyof typeof examples)}>
              {title}
              <span className="help">{detail}</span>
            </button>
          ))}
        </div>
      </section>
    </div>
  );
}
