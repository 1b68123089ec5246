import { openSite } from '../e2e/site.ts';

const site = await openSite();
try {
  const page = await site.browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1.5 });
  await page.goto(site.url);
  await page.waitForSelector('[aria-busy=false]');
  await page.getByRole('img', { name: 'A histogram of' }).waitFor();
  await page.waitForLoadState('networkidle');
  await page.screenshot({ path: 'docs/screenshot.png' });
} finally {
  await site.close();
}
