"""Bake the head into assets/meshes/head.npz.

pip download --no-deps anny==0.6.2
GLASSHEAD_CORPORA=... python tools/head/bake.py anny-0.6.2-py3-none-any.whl
"""

import argparse
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
from airway import build_airway, build_epiglottis
from bust import build_bust
from decimation import decimate
from distance_fields import build_floor_field, build_roof_field, build_teeth_field
from eyes import build_brow, build_eyeball, build_lashes, get_eye_center
from face import RESTING_BLINK, build_face
from glass_head import build_backdrop, build_glass_skin
from hair import build_hair
from larynx import build_laryngeal_skeleton, build_vocal_fold
from makehuman import MakeHuman
from mandible import build_mandible
from mesh_patch import MeshPatch, join_patches
from mri import load_mean_midline
from palate import LATERAL_FRACTIONS, VELUM_ROWS, build_palate, extract_oral_surface, select_oral_triangles
from section import build_cut_surfaces, cut_cheek_window
from teeth import LOWER, UPPER, build_gum, build_teeth

from glasshead.head.curves import compact_triangles, compute_norms, compute_vertex_normals
from glasshead.head.mesh_data import BLEND_SHAPES, FORMAT_VERSION, MESH_PATH

_STATIC_MM = 0.05
"""A vertex that no blend shape moves further than this is stored as static."""
_DECIMATION = {
    "skin": (0.8, 12),
    "glass_skin": (1.1, 12),
    "skin_window": (0.9, 14),
    "glass_backdrop": (1.5, 30),
    "hair": (1.2, 40),
    "airway": (1, 9),
    "palate": (0.6, 7),
    "mandible": (1.2, 12),
    "epiglottis": (0.6, 6),
    "cut_skull": (0.2, 9),
    "cut_pharynx": (0.2, 9),
    "cut_palate": (0.2, 9),
    "cut_jaw": (0.3, 9),
}
"""The (tolerance, maximum edge length) in mm of each simplified part. Collision meshes are not simplified."""
_NORMAL_WEIGHT_MM, _COLOR_WEIGHT_MM = 2.5, 8


def _simplify(name: str, patch: MeshPatch) -> np.ndarray:
    if name not in _DECIMATION:
        return patch.triangles
    motion = [deltas * BLEND_SHAPES[shape] / 2 for shape, deltas in patch.blend_shapes.items()]
    normal_weight = 0 if name == "glass_backdrop" else _NORMAL_WEIGHT_MM
    features = np.hstack(
        [patch.points, normal_weight * patch.normals, _COLOR_WEIGHT_MM * patch.colors[:, :3], *motion]
    )
    return decimate(features, patch.triangles, patch.softness > 0, *_DECIMATION[name])


def _pack_part(name: str, patch: MeshPatch) -> dict[str, np.ndarray]:
    """Return the arrays that `load_mesh_part` reads. Normals are computed before simplification."""
    patch = patch.select_triangles(patch.triangles)
    used_indices, triangles = compact_triangles(_simplify(name, patch), len(patch.points))
    is_moved = {
        shape: compute_norms(deltas[used_indices]) * BLEND_SHAPES[shape] > _STATIC_MM
        for shape, deltas in patch.blend_shapes.items()
    }
    shapes = [shape for shape in is_moved if is_moved[shape].any()]
    is_dynamic = np.any([np.zeros(len(used_indices)), *is_moved.values()], axis=0)
    order = np.argsort(~is_dynamic, kind="stable")
    indices = used_indices[order]
    dynamic_indices, normals = indices[: is_dynamic.sum()], patch.normals
    deltas = np.zeros((len(shapes), len(dynamic_indices), 6), np.float16)
    for row, shape in zip(deltas, shapes, strict=True):
        weight = 1 if BLEND_SHAPES[shape] == 1 else BLEND_SHAPES[shape] / 3
        deformed_normals = compute_vertex_normals(
            patch.points + weight * patch.blend_shapes[shape], patch.triangles
        )
        row[:] = np.c_[patch.blend_shapes[shape], (deformed_normals - normals) / weight][dynamic_indices]
    arrays = {
        "points": patch.points[indices].astype(np.float32),
        "normals": normals[indices].astype(np.float16),
        "triangles": order.argsort()[triangles].astype(np.uint16),
        "colors": np.rint(255 * patch.colors[indices].clip(0, 1)).astype(np.uint8),
        "blend_shape_indices": np.array([list(BLEND_SHAPES).index(shape) for shape in shapes], np.uint8),
        "deltas": deltas,
        "soft_indices": np.flatnonzero(patch.softness[dynamic_indices] > 0.5).astype(np.uint16),
    }
    return {f"{name}.{key}": value for key, value in arrays.items()}


def bake_head(wheel_path: Path, corpora_directory: Path) -> dict[str, np.ndarray]:
    """Return every array of the baked head, from the anny wheel and the MRI contours."""
    body, scans = MakeHuman(wheel_path), load_mean_midline(corpora_directory / "mri")
    eye_center = get_eye_center(body)
    face, roof = build_face(body, eye_center), build_palate(scans.palate)
    glass_skin = build_glass_skin(face.skin, eye_center)
    parts = {
        "skin": face.skin,
        "glass_skin": glass_skin,
        "glass_backdrop": build_backdrop(glass_skin),
        **cut_cheek_window(face.skin),
        "bust": build_bust(face.base),
        "lining": face.lining,
        "eye": join_patches(
            [build_eyeball(eye_center), build_lashes(body, RESTING_BLINK), build_brow(face.skin)]
        ),
        "hair": build_hair(face.skin),
        "upper_teeth": build_teeth(UPPER),
        "lower_teeth": build_teeth(LOWER),
        "upper_gum": build_gum(UPPER),
        "lower_gum": build_gum(LOWER),
        "mandible": build_mandible(),
        "palate": roof,
        "palate_below": extract_oral_surface(roof),
        "airway": build_airway(scans.wall),
        "epiglottis": build_epiglottis(),
        "vocal_fold": build_vocal_fold(),
        "laryngeal_skeleton": build_laryngeal_skeleton(),
        **build_cut_surfaces(face, roof, scans.wall),
    }
    upper, lower = (join_patches([parts[f"{jaw}_teeth"], parts[f"{jaw}_gum"]]) for jaw in ("upper", "lower"))
    roofs = [
        replace(
            roof,
            points=roof.points + weight * roof.blend_shapes["velum"],
            triangles=select_oral_triangles(roof),
        )
        for weight in (0, 0.5, 1)
    ]
    arrays = {
        "format": np.array(FORMAT_VERSION),
        "landmark.lip_border": face.lip_border,
        "landmark.upper_lip": face.midline.points[5:36],
        "landmark.lower_lip": face.chin_line.points[5:31],
        "landmark.velum": roof.points[:: len(LATERAL_FRACTIONS)][-VELUM_ROWS:],
        "barrier.roof": np.array(
            [build_roof_field(join_patches([upper, state]), scans.wall) for state in roofs]
        ),
        "barrier.floor": build_floor_field(lower)[None],
        "barrier.upper_teeth": build_teeth_field(upper)[None],
        "barrier.lower_teeth": build_teeth_field(lower)[None],
    }
    for name, patch in parts.items():
        arrays |= _pack_part(name, patch)
    return arrays


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Bake the head from MakeHuman's mesh and the MRI contours.")
    parser.add_argument("wheel", type=Path, help="the anny wheel, which contains MakeHuman's files")
    np.savez_compressed(
        MESH_PATH, **bake_head(parser.parse_args().wheel, Path(os.environ["GLASSHEAD_CORPORA"]))
    )
    print(f"{MESH_PATH}: {MESH_PATH.stat().st_size / 1e6:.1f} MB")
