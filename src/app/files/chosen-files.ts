/** Files from a picker, a drop or the clipboard. One from a folder is named by its path. */
import { checkFileCount } from '../../files/limits.ts';
import { InputError } from '../../parameters/input-error.ts';
import { notify, useExplorer } from '../state/store.ts';
import { pick } from './pick.ts';

const renamed = (file: File, name: string) => (name === file.name ? file : new File([file], name));

/** Tells one opening of files from another. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

export const open = (files: File[]) => files.length > 0 && useExplorer.setState({ opening: files });

export async function openFolder(): Promise<void> {
  const files = await pick({ webkitdirectory: true });
  open(files.map((file) => renamed(file, file.webkitRelativePath)));
}

async function addFiles(files: File[], entry: FileSystemEntry): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    files.push(renamed(file, entry.fullPath.slice(1)));
    return checkFileCount(files);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder's entries come in batches, and an empty one ends them.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    for (const child of batch) if (!child.name.startsWith('.')) await addFiles(files, child);
  }
}

/** Opens a drop that holds a folder. */
export async function openEntries(entries: FileSystemEntry[]): Promise<void> {
  const files: File[] = [];
  try {
    for (const entry of entries) await addFiles(files, entry);
    if (!open(files)) throw new InputError(`The folder ${entries[0].name} holds no files.`);
  } catch (error) {
    notify(error instanceof InputError ? error.message : `${entries[0].name} could not be read.`);
  }
}

export const pastedFile = (text: string) => new File([text], 'pasted table');

/** A spreadsheet offers its cells both as text and as a picture, and copied files come with their names as text. */
export function filesIn(clipboard: DataTransfer): File[] {
  const files = [...clipboard.files].filter(({ type }) => !type.startsWith('image/'));
  const text = clipboard.getData('text/plain');
  return files.length > 0 || !text.trim() ? files : [pastedFile(text)];
}
