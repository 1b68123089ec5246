import { defineConfig } from '@playwright/test';
import { firefoxPath } from './e2e/firefox.ts';
import { findChromium } from './scripts/find-chromium.js';

const FIREFOX = 'firefox.spec.ts';
const port = 4391;
/** The built site is served under a sub-path, as GitHub Pages serves it. */
const path = '/some/course/wignerscope/';
const url = `http://127.0.0.1:${port}${path}`;

/** Chromium reads only its last such list, so this one repeats what matters of Playwright's. */
const disabledFeatures = [
  // Every new window would load these hidden pages, which take longer than many a test.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'AimEnabled',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'PaintHolding',
  'SuppressFullscreenFromUnfocusedView',
];

export default defineConfig({
  testDir: 'e2e',
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 2,
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  use: {
    baseURL: url,
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block', // Only the tests of offline use wait for the whole site to be saved.
  },
  projects: [
    {
      name: 'chromium',
      testIgnore: FIREFOX,
      use: {
        launchOptions: {
          executablePath: findChromium(),
          args: [`--disable-features=${disabledFeatures.join()}`],
        },
      },
    },
    {
      name: 'firefox',
      testMatch: FIREFOX,
      // This channel drives a Firefox as Mozilla ships it, and not only Playwright's patched one.
      use: { browserName: 'firefox', channel: 'moz-firefox', launchOptions: { executablePath: firefoxPath } },
    },
  ],
  webServer: { command: `npx vite preview --host 127.0.0.1 --port ${port} --strictPort --base ${path}`, url },
});
