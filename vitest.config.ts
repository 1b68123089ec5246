import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.ts'], testTimeout: 120_000 } },
      { test: { name: 'validate', include: ['validate/**/*.test.ts'], testTimeout: 3_600_000 } },
    ],
  },
});
