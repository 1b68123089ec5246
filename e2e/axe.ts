import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';

/** What axe finds on the page, a line for each rule that is broken. */
export const violations = async (page: Page) =>
  (
    await new AxeBuilder({ page }).options({ rules: { 'target-size': { enabled: true } } }).analyze()
  ).violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join('; ')}`);
