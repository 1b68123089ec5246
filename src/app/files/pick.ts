/** Asks for files with the browser's picker. Never settles if that is dismissed. */
export function pick(options: { multiple?: boolean; webkitdirectory?: boolean } = {}): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  input.click();
  return new Promise((resolve) => (input.onchange = () => resolve([...input.files!])));
}
