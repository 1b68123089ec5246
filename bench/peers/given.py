"""Times FINUFFT and L-BFGS on given readings: given.py FILE, of phases and then quadratures, with settings as JSON on stdin."""
import json
import sys

from run import median_ms  # First, since it limits the threads.

import numpy as np

import kernel
import maxlik

phase, y = np.fromfile(sys.argv[1]).reshape(2, -1)
job = json.load(sys.stdin)
kernel.REACH = max(kernel.REACH, 1.01 * abs(y).max() / np.sqrt(job["eta"]))
print(json.dumps({
    "kernel": median_ms(lambda: kernel.with_finufft(phase, y, job["eta"], job["bandwidth"], job["extent"], job["grid"])),
    "maxlik": median_ms(lambda: maxlik.l_bfgs(maxlik.Likelihood(phase, y, job["eta"], job["levels"]))),
}))
