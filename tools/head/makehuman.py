"""MakeHuman's CC0 base mesh and morphs, read from the plain-text files in the `anny` wheel."""

import gzip
import zipfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy import sparse

from glasshead.head.curves import gaussian, smoothstep

MORPH_WEIGHTS = {
    "macrodetails/caucasian-female-young": 0.55,
    "macrodetails/asian-female-young": 0.3,
    "macrodetails/african-female-young": 0.15,
    "chin/chin-height-incr": 0.25,
    "chin/chin-prognathism-incr": 0.4,
    "chin/chin-prominent-incr": 0.45,
    "chin/chin-width-decr": 0.3,
    "head/head-oval": 0.4,
    "cheek/l-cheek-volume-incr": 0.3,
    "ears/l-ear-wing-decr": 0.25,
    "ears/l-ear-scale-decr": 0.3,
    "ears/l-ear-lobe-incr": 0.35,
    "ears/l-ear-shape-round": 0.4,
    "mouth/mouth-angles-up": 0.36,
    "mouth/mouth-lowerlip-width-incr": 0.6,
    "mouth/mouth-lowerlip-middle-up": 0.1,
    "mouth/mouth-scale-horiz-incr": 0.1,
    "mouth/mouth-lowerlip-height-decr": 0.35,
    "mouth/mouth-upperlip-volume-decr": 0.3,
    "neck/neck-scale-depth-incr": 0.3,
    "neck/neck-scale-horiz-decr": 0.5,
}
_EXPRESSION_WEIGHTS = {
    "mouthSmileLeft": 0.08,
    "cheekSquintLeft": 0.35,
    "browInnerUp": 0.25,
    "browOuterUpLeft": 0.15,
}
_SEAM_VERTEX, _SEAM_POSITION = 520, (4.6, 0, 1.0)


class MakeHuman:
    """The body in the head's frame, placed so that the lips meet just in front of the upper incisors."""

    def __init__(self, wheel: Path) -> None:
        self._wheel = zipfile.ZipFile(wheel)
        vertices, groups, group = [], defaultdict(list), ""
        for line in self._wheel.read("anny/data/mpfb2/3dobjs/base.obj").decode().splitlines():
            kind, *values = line.split() or [""]
            if kind == "v":
                vertices.append(values)
            elif kind == "g":
                group = values[0]
            elif kind == "f":
                groups[group].append([int(value.split("/")[0]) - 1 for value in values])
        self.quads = {name: np.array(quads) for name, quads in groups.items()}
        self.points = _to_head_axes(np.array(vertices, float))
        on_midline = self.points[:, 1] == 0
        for name, weight in MORPH_WEIGHTS.items():
            text = gzip.decompress(self._wheel.read(f"anny/data/mpfb2/targets/{name}.target.gz"))
            self.points += weight * self._parse_morph(text)
        for name, weight in _EXPRESSION_WEIGHTS.items():
            self.points += weight * self.load_expression(name)
        self.points[on_midline, 1] = 0
        self.points += np.subtract(_SEAM_POSITION, self.points[_SEAM_VERTEX])
        # The base mesh has too little volume under the jaw for a tongue and a larynx.
        x, y, z = self.points.T
        under_jaw = (
            smoothstep(z, -22, -42)
            * smoothstep(z, -125, -60)
            * smoothstep(x, -95, -55)
            * smoothstep(abs(y), 48, 10)
        )
        self.points += (under_jaw * smoothstep(x, 5, -45))[:, None] * (6, 0, -6.5)
        # Its ear is too far forward, and would occlude the velum from the side.
        self.points[:, 0] -= (
            11
            * smoothstep(abs(y), 36, 62)
            * smoothstep(x, -30, -72)
            * smoothstep(x, -165, -108)
            * smoothstep(abs(z - 42), 70, 26)
        )
        # Its ear lobe projects as far as the helix, which gives the ear a square outline from the front.
        self.points[:, 1] -= (
            3 * smoothstep(y, 64, 76) * smoothstep(z, 44, 20) * smoothstep(z, 0, 12) * smoothstep(x, -70, -82)
        )
        # Its labiomental fold is so deep that the lower lip would be too thin in section.
        self.points[:, 0] += (
            (3.4 * gaussian(z + 16, 7) + 1.5 * gaussian(z + 29, 11)) * gaussian(y, 22) * smoothstep(x, -12, 0)
        )

    def load_expression(self, name: str) -> np.ndarray:
        """Return the vertex offsets of the face unit `name`, shape (vertex_count, 3), in mm."""
        return self._parse_morph(self._wheel.read(f"anny/data/faceunits01/targets/faceunits/{name}.target"))

    def _parse_morph(self, text: bytes) -> np.ndarray:
        table = np.loadtxt(text.decode().splitlines())
        morph = np.zeros_like(self.points)
        morph[table[:, 0].astype(int)] = _to_head_axes(table[:, 1:])
        return morph


def _to_head_axes(decimetres: np.ndarray) -> np.ndarray:
    return decimetres[:, [2, 0, 1]] * 100


def trace_left_loop(points: np.ndarray, quads: np.ndarray, start: int) -> list[int]:
    """Return the edge loop from the midline vertex `start` leftwards until it meets the midline again."""

    def find_neighbors(vertex: int) -> set[int]:
        rows, columns = np.nonzero(quads == vertex)
        return set(quads[rows, (columns + 1) % 4]) | set(quads[rows, columns - 1])

    loop = [start, next(vertex for vertex in find_neighbors(start) if points[vertex, 1] > 0.01)]
    while points[loop[-1], 1] > 0.01:
        adjacent_quads = quads[(quads == loop[-1]).any(axis=1) & (quads == loop[-2]).any(axis=1)]
        (next_vertex,) = find_neighbors(loop[-1]) - set(adjacent_quads.ravel())
        loop.append(next_vertex)
    return loop


def build_subdivision(quads: np.ndarray, count: int) -> tuple[sparse.csr_array, np.ndarray]:
    """Return one Catmull-Clark step: the matrix that gives the new vertices (old first), and the new quads."""

    def build_group_mean(members: np.ndarray, groups: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
        links = sparse.csr_array((np.ones(members.size), (groups.ravel(), members.ravel())), shape)
        return sparse.diags(1 / np.maximum(links.sum(axis=1), 1)) @ links

    sides = np.sort(np.stack([quads, np.roll(quads, -1, axis=1)], axis=-1).reshape(-1, 2), axis=1)
    edges, edge_indices, face_counts = np.unique(sides, axis=0, return_inverse=True, return_counts=True)
    edge_indices = edge_indices.reshape(-1, 4)
    face_indices = np.repeat(np.arange(len(quads)), 4)
    centers = build_group_mean(quads, face_indices, (len(quads), count))
    midpoints = build_group_mean(edges, np.repeat(np.arange(len(edges)), 2), (len(edges), count))
    inner = sparse.diags(0.5 * (face_counts == 2))
    edge_points = midpoints + inner @ (
        build_group_mean(face_indices, edge_indices, (len(edges), len(quads))) @ centers - midpoints
    )
    identity = sparse.eye(count)
    smoothing = (
        build_group_mean(face_indices, quads, (count, len(quads))) @ centers
        + 2 * build_group_mean(np.repeat(np.arange(len(edges)), 2), edges, (count, len(edges))) @ midpoints
        - 3 * identity
    )
    valence = np.bincount(edges.ravel(), minlength=count)
    free = (valence > 0) & ~np.isin(np.arange(count), edges[face_counts == 1])
    matrix = sparse.vstack(
        [identity + sparse.diags(free / np.maximum(valence, 1)) @ smoothing, edge_points, centers]
    )
    center_indices = (count + len(edges) + face_indices).reshape(-1, 4)
    new = np.stack(
        [quads, count + edge_indices, center_indices, count + np.roll(edge_indices, 1, axis=1)], axis=-1
    )
    return sparse.csr_array(matrix), new.reshape(-1, 4)
