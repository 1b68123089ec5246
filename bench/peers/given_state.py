"""Times QuTiP, NumPy and scikit-image on a state, which comes with the settings as JSON on stdin."""
import json
import sys

from run import median_ms  # First, since it limits the threads.

import numpy as np

import kernel
import physics

job = json.load(sys.stdin)
rho = (np.array(job["re"]) + 1j * np.array(job["im"])).reshape(job["size"], -1)
eta, extent, grid, count = job["eta"], job["extent"], job["grid"], job.get("phaseCount")
phases = np.arange(count) * np.pi / count if count else None
simulate = lambda: physics.simulate(rho, job["n"], eta, np.random.default_rng(1), phases)
phase, y = simulate()
kernel.REACH = max(kernel.REACH, 1.01 * abs(y).max() / np.sqrt(eta))
print(json.dumps({
    "wigner": median_ms(lambda: physics.wigner(rho, np.linspace(-extent, extent, grid)), 1),
    "simulate": median_ms(simulate, 1),
    "kernel": median_ms(lambda: kernel.with_scikit_image(phase, y, eta, job["bandwidth"], extent, grid), 3),
}))
