"""Runs the mixture baseline on readings given as JSON, and sizes Wignerscope's draws by the same rule."""
import run  # First, since it limits NumPy to one thread.

import json
import sys

import numpy as np

import physics
import states

job = json.load(sys.stdin)
rate = run.sampler_rate(np.array(job["phase"]), np.array(job["quadrature"]), states.density_matrix(job["state"]), job["seed"])
print(json.dumps({**rate, "ourEffectiveDraws": min(map(physics.effective_size, job["draws"]))}))
