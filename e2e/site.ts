import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { findChromium } from '../scripts/find-chromium.js';

interface Options {
  /** The built site. */
  folder?: string;
  headers?: Record<string, string>;
  args?: string[];
}

/** The built site on loopback and a browser to visit it with, for scripts that run outside Playwright's runner. */
export async function openSite({ folder = 'dist/site', headers, args }: Options = {}) {
  const server = await preview({
    logLevel: 'silent',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0, headers },
  });
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const close = async () => {
    await browser.close();
    await server.close();
  };
  return { url: server.resolvedUrls!.local[0], server: server.httpServer, browser, close };
}
