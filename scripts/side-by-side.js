// Runs npm scripts at the same time, and prints the output of each when it ends: node scripts/side-by-side.js NAME...
import { exec } from 'node:child_process';

for (const name of process.argv.slice(2)) {
  exec(`npm run ${name} 2>&1`, { maxBuffer: Infinity }, (failure, output) => {
    process.stdout.write(output);
    if (failure) process.exitCode = 1;
  });
}
