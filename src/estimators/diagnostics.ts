import type { BayesDiagnostics } from './bayes/diagnostics.ts';
import type { KernelDiagnostics } from './kernel/index.ts';
import type { MaxlikDiagnostics } from './maxlik/index.ts';
import type { PatternDiagnostics } from './pattern/index.ts';

/** What each method says about its own work, told apart by `kind`. */
export type Diagnostics =
  KernelDiagnostics | PatternDiagnostics | MaxlikDiagnostics | BayesDiagnostics | { kind: 'saved' };
