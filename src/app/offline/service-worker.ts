// Each release has a cache of its own. A new one takes over as soon as it is whole, and the old ones stay for as
// long as a tab may be running them, so that no tab ever has to be reloaded.

interface LastingEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent extends LastingEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

// TypeScript cannot hold the page's globals and a service worker's in one program.
declare const self: {
  /** Every file of the release, filled in by the build. A file whose name holds its hash has no revision. */
  __WB_MANIFEST: { url: string; revision: string | null }[];
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(): Promise<unknown[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate', listener: (event: LastingEvent) => void): void;
  addEventListener(type: 'fetch', listener: (event: FetchEvent) => void): void;
};

const { scope } = self.registration;
const files = self.__WB_MANIFEST;
const PAGE = 'index.html';

/** Copies of the site under other paths share this origin's caches. */
const family = `wignerscope ${scope} `;
/** The page names the first script by its hash, and so on down, so these revisions tell the whole release. */
const release = family + files.map(({ revision }) => revision ?? '').join('');

/** How long a poor network may keep the page waiting before the saved one is shown. */
const PATIENCE_MS = 2000;

/** From this release or else from any other. */
const saved = async (url: string) =>
  (await caches.match(url, { cacheName: release, ignoreVary: true })) ??
  caches.match(url, { ignoreVary: true });

async function download(url: string, revision: string | null): Promise<Response> {
  const response = await fetch(revision ? `${url}?revision=${revision}` : url);
  if (!response.ok) throw new Error(`${url} could not be saved: ${response.status}.`);
  // A browser refuses to show a page that remembers having been redirected.
  return new Response(response.body, response);
}

async function saveRelease() {
  const cache = await caches.open(release);
  await Promise.all(
    files.map(async ({ url, revision }) => {
      const known = revision ? undefined : await saved(url);
      await cache.put(url, known ?? (await download(url, revision)));
    }),
  );
  await self.skipWaiting();
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(family) && name !== release);
  const tabs = await self.clients.matchAll();
  if (tabs.length > 0 || self.registration.installing || self.registration.waiting) return;
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** The network goes first, so that a link made with a newer release opens in it. */
async function newestPage(request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: 'no-cache' });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), late]);
  return answer && answer.status < 400 ? answer : ((await saved(PAGE)) ?? fresh);
}

self.addEventListener('install', (event) => event.waitUntil(saveRelease()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(scope)) return;
  const [path] = request.url.slice(scope.length).split(/[?#]/);
  if (request.mode !== 'navigate') {
    event.respondWith(saved(request.url).then((response) => response ?? fetch(request)));
  } else if (path === '' || path === PAGE) {
    event.waitUntil(dropOtherReleases());
    event.respondWith(newestPage(request));
  }
});

export {};
