"""Load the baked head mesh. Every part is a left half; the right half is its mirror image."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from glasshead.storage.paths import ASSETS
from glasshead.storage.versioned import FileFormat

MESH_PATH = ASSETS / "meshes" / "head.npz"
FORMAT_VERSION = 2
BLEND_SHAPES = {
    "jaw_sine": 0.26,
    "jaw_versine": 0.04,
    "upper_lip_up": 4,
    "lower_lip_up": 8,
    "lower_lip_forward": 3,
    "narrow": 1,
    "oval_aperture": 10,
    "circular_aperture": 6,
    "spread": 1,
    "protrude": 1,
    "compress": 1,
    "tuck": 1,
    "velum": 1,
    "epiglottis": 10,
    "fold_abduction": 1,
    "fold_vibration": 1,
    "blink": 1,
    "brow_raise": 1,
}
"""Each baked blend shape, with the approximate maximum of its weight."""


@dataclass(frozen=True, eq=False)
class MeshPart:
    """The left half of one anatomical part, in mm."""

    vertices: NDArray[np.float32]
    """Rest position and normal, shape (vertex_count, 6). The dynamic vertices come first."""
    triangles: NDArray[np.int32]
    colors: NDArray[np.float32]
    """Red, green, blue and gloss from 0 to 1, shape (vertex_count, 4)."""
    blend_shape_indices: NDArray[np.intp]
    """Indices into `BLEND_SHAPES` of the shapes that deform this part."""
    deltas: NDArray[np.float32]
    """The change of `vertices` per unit weight, shape (len(blend_shape_indices), dynamic_count, 6)."""
    soft_indices: NDArray[np.intp]
    """The vertices that collide with the teeth."""

    @property
    def dynamic_count(self) -> int:
        return self.deltas.shape[1]


def load_baked_arrays(*names: str) -> list[np.ndarray]:
    """Return the arrays called `names` from `MESH_PATH`; raise GlassheadError if it is corrupt or too new."""
    file_format = FileFormat("head", FORMAT_VERSION, "reinstall Glasshead")
    with file_format.open_npz(MESH_PATH, version_key="format") as arrays:
        return [arrays[name] for name in names]


@cache
def load_mesh_part(name: str) -> MeshPart:
    """Return the baked part called `name`. The result is cached and must not be modified."""
    keys = ("points", "normals", "triangles", "colors", "blend_shape_indices", "deltas", "soft_indices")
    points, normals, triangles, colors, blend_shape_indices, deltas, soft_indices = load_baked_arrays(
        *(f"{name}.{key}" for key in keys)
    )
    return MeshPart(
        np.concatenate([points, normals], axis=1, dtype=np.float32),
        triangles.astype(np.int32),
        colors.astype(np.float32) / 255,
        blend_shape_indices.astype(np.intp),
        deltas.astype(np.float32),
        soft_indices.astype(np.intp),
    )
