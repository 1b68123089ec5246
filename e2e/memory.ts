import type { CDPSession, Page } from '@playwright/test';

const CHUNK = 'HeapProfiler.addHeapSnapshotChunk';
const TAKE = 'HeapProfiler.takeHeapSnapshot';

/** What heap snapshots hold. Compiled code is left out, since it grows as it warms up. */
function megabytesIn(snapshots: string[][]) {
  const held = { objects: 0, buffers: 0 };
  for (const chunks of snapshots) {
    const { snapshot, nodes, strings } = JSON.parse(chunks.join(''));
    const { node_fields: fields, node_types: types } = snapshot.meta;
    const [type, name, size] = ['type', 'name', 'self_size'].map((field) => fields.indexOf(field));
    for (let at = 0; at < nodes.length; at += fields.length) {
      // These lie behind typed arrays and WebAssembly's memories.
      const isBuffer = strings[nodes[at + name]] === 'system / JSArrayBufferData';
      if (types[type][nodes[at + type]] !== 'code')
        held[isBuffer ? 'buffers' : 'objects'] += nodes[at + size] / 1e6;
    }
  }
  return held;
}

async function pageSnapshot(page: Page): Promise<string[]> {
  const session = await page.context().newCDPSession(page);
  const chunks: string[] = [];
  session.on(CHUNK, ({ chunk }) => chunks.push(chunk));
  await session.send(TAKE);
  await session.detach();
  return chunks;
}

/** Playwright opens no session with a worker, so its messages go through the browser's. */
async function workerSnapshot(browser: CDPSession, targetId: string): Promise<string[]> {
  const { sessionId } = await browser.send('Target.attachToTarget', { targetId });
  const chunks: string[] = [];
  return new Promise((resolve, reject) => {
    browser.on('Target.receivedMessageFromTarget', (received) => {
      if (received.sessionId !== sessionId) return;
      const { id, method, params } = JSON.parse(received.message);
      if (method === CHUNK) chunks.push(params.chunk);
      if (id) resolve(chunks);
    });
    const message = JSON.stringify({ id: 1, method: TAKE });
    browser.send('Target.sendMessageToTarget', { sessionId, message }).catch(reject);
  });
}

/** What an idle page holds, and what all the browser's workers do. */
export async function megabytesHeld(page: Page) {
  const browser = await page.context().browser()!.newBrowserCDPSession();
  const { targetInfos } = await browser.send('Target.getTargets', { filter: [{ type: 'worker' }] });
  const workers = await Promise.all(targetInfos.map(({ targetId }) => workerSnapshot(browser, targetId)));
  await browser.detach();
  return { page: megabytesIn([await pageSnapshot(page)]), workers: megabytesIn(workers) };
}

export type Held = Awaited<ReturnType<typeof megabytesHeld>>;
