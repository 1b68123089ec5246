"""Times numpy.loadtxt and then the FINUFFT kernel estimate on a table of phases and quadratures: files.py CSV"""
import json
import sys

from run import median_ms  # First, since it limits the threads.

import numpy as np

import kernel


def picture():
    phase, y = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1, unpack=True)
    return kernel.with_finufft(phase, y, 0.9, 0.12)


print(json.dumps({"ms": median_ms(picture)}))
