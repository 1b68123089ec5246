import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Each layer imports only from those before it. `app` and `cli` share the last place. */
const CORE = [
  'parameters',
  'numerics',
  'quantum',
  'measurement',
  'estimators',
  'files',
  'engine',
  'studies',
  'figures',
];
const FRONTS = ['cli', 'app'];
const TESTS = ['**/*.test.ts', 'e2e/**', 'validate/**'];

const NODE_MODULES = { regex: '^node:', message: 'This code also runs in a browser.' };
const PAGE_LIBRARIES = { regex: '^(react|react-dom|zustand|plotly[^/]*)(/|$)', message: 'Only app/ draws.' };

function layerRule(layer, laterLayers) {
  const up = '^(\\.\\./)+';
  const later = {
    regex: `${up}(${laterLayers.join('|')})/`,
    message: `${layer}/ imports only from the layers before it; see docs/architecture.md.`,
  };
  // From a layer's own folder one step up is src/, and from a folder inside it two steps are.
  return [
    [`src/${layer}/*.{ts,tsx}`, '^\\.\\./index\\.ts$'],
    [`src/${layer}/*/**/*.{ts,tsx}`, '^(\\.\\./){2,}index\\.ts$'],
  ].map(([files, library]) => {
    const patterns = [later];
    if (CORE.includes(layer)) patterns.push({ regex: library, message: later.message });
    if (layer !== 'cli') patterns.push(NODE_MODULES);
    if (layer !== 'app') patterns.push(PAGE_LIBRARIES);
    return { files: [files], ignores: TESTS, rules: { 'no-restricted-imports': ['error', { patterns }] } };
  });
}

const domGlobals = Object.keys(globals.browser)
  .filter((name) => !(name in globals['shared-node-browser']) && !(name in globals.builtin))
  .map((name) => ({ name, message: 'Only app/ touches the DOM.' }));

export default defineConfig(
  globalIgnores(['dist', 'test-results', 'playwright-report', '**/*.generated.ts', '**/*.as.ts']),
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [typescript.configs.recommended],
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  {
    files: ['{src,workers}/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    // Solvers are asynchronous generators by contract, whether or not they have anything to wait for.
    rules: { '@typescript-eslint/require-await': 'off' },
  },
  { files: ['src/app/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  CORE.flatMap((layer, place) => layerRule(layer, [...CORE.slice(place + 1), ...FRONTS])),
  layerRule('cli', ['app']),
  layerRule('app', ['cli']),
  {
    files: ['src/index.ts', 'workers/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '/(app|cli)/', message: 'The library knows neither front.' }, PAGE_LIBRARIES] },
      ],
    },
  },
  {
    files: ['{src,workers}/**/*.{ts,tsx}'],
    ignores: ['src/app/**', 'workers/**'],
    rules: { 'no-restricted-globals': ['error', ...domGlobals] },
  },
);
