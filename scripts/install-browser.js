// Playwright downloads its own Chromium only when the machine has none.
import { execSync } from 'node:child_process';
import { findChromium } from './find-chromium.js';

if (!findChromium()) execSync('npx playwright install chromium', { stdio: 'inherit' });
