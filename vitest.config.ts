import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    maxWorkers: '100%', // The usual one fewer would idle half of a two-core runner.
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.ts'], testTimeout: 120_000 } },
      { test: { name: 'validate', include: ['validate/**/*.test.ts'], testTimeout: 3_600_000 } },
    ],
  },
});
