/** Hands the parts to the browser as a file of that name. */
export function download(name: string, parts: Iterable<BlobPart>): void {
  const href = URL.createObjectURL(new Blob([...parts], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The download reads the blob after this returns.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
