"""Writes readings in each format, and times its usual reader with the FINUFFT estimate: formats.py FOLDER"""
import json
import os
import sys

from run import median_ms  # First, since it limits the threads.

import h5py
import numpy as np
import openpyxl
from scipy import io

import kernel
import physics

os.chdir(sys.argv[1])
phase, y = physics.simulate(physics.matrix(physics.cat(30, 3)), 1_000_000, 0.9, np.random.default_rng(1))
named = {"phase": phase, "quadrature": y}
table = np.stack([phase, y], 1)

np.save("run.npy", table)
np.savez("stored.npz", **named)
np.savez_compressed("run.npz", **named)
io.savemat("run.mat", named, do_compression=True)
with h5py.File("run.h5", "w") as file:
    file.update(named)
with h5py.File("gzip.h5", "w") as file:
    for name, values in named.items():
        file.create_dataset(name, data=values, compression="gzip", shuffle=True)
with open("run.json", "w") as file:
    json.dump({name: values.tolist() for name, values in named.items()}, file)
book = openpyxl.Workbook(write_only=True)
sheet = book.create_sheet()
for cells in [list(named), *table[:100_000].tolist()]:
    sheet.append(cells)
book.save("run.xlsx")


def columns(arrays):
    return [np.ravel(arrays[name]) for name in named]


READERS = {
    "run.npy": lambda path: np.load(path).T,
    "stored.npz": lambda path: columns(np.load(path)),
    "run.npz": lambda path: columns(np.load(path)),
    "run.mat": lambda path: columns(io.loadmat(path)),
    "run.h5": lambda path: columns(h5py.File(path)),
    "gzip.h5": lambda path: columns(h5py.File(path)),
    "run.json": lambda path: columns(json.load(open(path))),
    "run.xlsx": lambda path: np.array(list(openpyxl.load_workbook(path, read_only=True).active.values)[1:]).T,
}
print(json.dumps({path: median_ms(lambda: kernel.with_finufft(*read(path), 0.9, 0.12), 3) for path, read in READERS.items()}))
