// Installs the locked packages, unless they are there already. It may use nothing but Node itself.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {});

const installed = packagesIn('node_modules/.package-lock.json');
const upToDate = Object.entries(packagesIn('package-lock.json')).every(
  ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
);
if (!upToDate)
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', {
    stdio: 'inherit',
  });
