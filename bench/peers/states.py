"""The state catalogue built with QuTiP. Run it to print src/quantum/states/qutip-values.json."""
import json

import numpy as np
import qutip as qt

import physics


def displaced(state, q, p):
    return qt.displace(state.shape[0], (q + 1j * p) / np.sqrt(2)) * state


def squeezed(levels, db=6, q=0, p=0):
    wide = displaced(qt.squeeze(2 * levels, db * np.log(10) / 20) * qt.basis(2 * levels), q, p)
    return qt.Qobj(wide.full()[:levels])


def cat(levels, q0=3, phase=0, legs=2):
    turns = 2 * np.pi * np.arange(legs) / legs
    return sum(
        np.exp(1j * k * np.radians(phase)) * physics.coherent(levels, q0 * np.cos(a), q0 * np.sin(a))
        for k, a in enumerate(turns)
    )


def gkp(levels, delta=0.4, logical=0):
    comb = (2 * np.arange(-12, 13) + logical) * np.sqrt(np.pi)
    return qt.Qobj(physics.hermite_functions(levels, comb).sum(axis=1) * np.exp(-(delta**2) * np.arange(levels)))


def superposition(levels, **keys):
    keys = keys or {"c0": 1, "c1": 1}
    return qt.Qobj([keys.get(f"c{n}", 0) * np.exp(1j * np.radians(keys.get(f"arg{n}", 0))) for n in range(levels)])


CATALOGUE = {
    "vacuum": qt.basis,
    "fock": lambda levels, n=1: qt.basis(levels, int(n)),
    "coherent": lambda levels, q=3, p=0: physics.coherent(levels, q, p),
    "squeezed": squeezed,
    "thermal": lambda levels, nbar=1: qt.thermal_dm(levels, nbar),
    "cat": cat,
    "kitten": lambda levels, db=4: qt.destroy(levels) * squeezed(levels, db),
    "photon-added": lambda levels, q=1, p=0: qt.create(levels) * physics.coherent(levels, q, p),
    "gkp": gkp,
    "superposition": superposition,
}


def density_matrix(spec: str, levels: int = 60) -> np.ndarray:
    name, _, rest = spec.partition(":")
    keys = {key: float(value) for key, value in (pair.split("=") for pair in rest.split(",") if pair)}
    rotate, loss, dephasing = (keys.pop(key, 0) for key in ("rotate", "loss", "dephasing"))
    rho = physics.matrix(CATALOGUE[name](levels, **keys))
    rho /= np.trace(rho).real
    d = np.subtract.outer(np.arange(levels), np.arange(levels))
    rho = rho * np.exp(1j * d * np.radians(rotate) - (d * np.radians(dephasing)) ** 2 / 2)
    return physics.after_loss(rho, 1 - loss) if loss else rho


def reference(spec: str) -> dict:
    rho = density_matrix(spec, 150)
    state, a = qt.Qobj(rho), qt.destroy(150)
    centre = np.sqrt(2) * qt.expect(a, state)
    points = [(0, 0), (0.7, -0.4), (-0.3, 0.9), (2, 1), (3, 0.25), (-1.5, -2.5)]
    readings = [(0, 0.5, 1), (0.9, -0.8, 1), (np.pi / 2, 0.3, 0.9), (2.5, 1.7, 0.6)]
    return {
        "state": spec,
        "meanPhotons": qt.expect(a.dag() * a, state).real,
        "purity": state.purity(),
        "meanQ": centre.real,
        "meanP": centre.imag,
        "photonProbabilities": np.diag(rho).real[:6].tolist(),
        "wigner [q, p, W]": [[q, p, qt.wigner(state, np.array([q, 0]), np.array([p, 0]))[0, 0]] for q, p in points],
        "density [phase, y, eta, p(y|phase)]": [
            [f, y, eta, physics.quadrature_density(physics.after_loss(rho, eta), np.array([f]), np.array([y]))[0, 0]]
            for f, y, eta in readings
        ],
    }


SPECS = """vacuum fock:n=1 fock:n=2 fock:n=30 coherent:q=2,p=1 squeezed:db=6 squeezed:db=4,q=1,p=-1,rotate=30
thermal:nbar=1 cat:q0=3 cat:q0=5.013257 cat:q0=2,phase=90,rotate=20 cat:q0=3,legs=4 cat:q0=2,loss=0.2,dephasing=10
kitten:db=4 photon-added:q=1,p=0.5 gkp:delta=0.4 gkp:delta=0.35,logical=1 superposition:c0=1,c1=1,arg1=90""".split()

if __name__ == "__main__":
    rows = (json.loads(json.dumps(reference(spec)), parse_float=lambda x: round(float(x), 10) + 0) for spec in SPECS)
    print("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]")
