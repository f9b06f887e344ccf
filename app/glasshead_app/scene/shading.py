"""Per-vertex lighting, so that the graphics driver only has to fill triangles."""

import numpy as np

from glasshead.head.curves import normalize, smoothstep

_KEY_LIGHT = normalize(np.array([-0.42, 0.5, 0.78]))
"""The direction of the light, in the camera's axes."""
_TABLE_SIZE = 1024
_COSINES = np.linspace(-1, 1, _TABLE_SIZE, dtype=np.float32)
_POSITIVE_COSINES = np.maximum(_COSINES, 0)
# Shadows are warm, to approximate subsurface scattering.
_SHADOW, _LIT = np.array([0.71, 0.59, 0.57]), np.array([1.03, 1.02, 1.01])
_DIFFUSE = (
    _SHADOW + np.outer(smoothstep(_COSINES, -0.35, 1.25) / smoothstep(1, -0.35, 1.25), _LIT - _SHADOW)
).astype(np.float32)
_COOL_DIFFUSE = _DIFFUSE[:, ::-1] ** np.array([1.5, 0.8, 0.4], np.float32)
_EDGE_DARKENING = 0.8 + 0.2 * np.sqrt(_POSITIVE_COSINES)
_SPECULAR = 0.42 * _POSITIVE_COSINES**36
_GLASS_SPECULAR = 0.6 * _POSITIVE_COSINES**90
_FRESNEL = 0.9 * (1 - abs(_COSINES)) ** 2.2


def compute_light_directions(axes: np.ndarray) -> np.ndarray:
    """Return the light, view and half vectors in the head's frame, shape (3, 3), for the camera's `axes`."""
    return np.array([_KEY_LIGHT, (0, 0, 1), normalize(_KEY_LIGHT + np.array([0.0, 0, 1]))], np.float32) @ axes


def compute_table_indices(normals: np.ndarray, directions: np.ndarray) -> np.ndarray:
    """Return the quantized cosines, shape (3, n), between `directions` and unnormalized `normals` (n, 3)."""
    cosines = np.einsum("ad,pd->ap", directions, normals)
    cosines /= np.sqrt(np.einsum("pd,pd->p", normals, normals)) + 1e-6
    return ((cosines + 1) * (_TABLE_SIZE / 2 - 0.5)).astype(np.intp)


def shade_surface(colors: np.ndarray, indices: np.ndarray, *, has_cool_shadows: bool) -> np.ndarray:
    """Return lit RGB (n, 3) for `colors` (n, 4: RGB and gloss) and `indices` from `compute_table_indices`."""
    light, view, half = indices
    rgb = colors[:, :3] * (_COOL_DIFFUSE if has_cool_shadows else _DIFFUSE).take(light, axis=0)
    rgb *= _EDGE_DARKENING.take(view)[:, None]
    rgb += (colors[:, 3] * _SPECULAR.take(half))[:, None]
    return rgb


def shade_glass(
    rgb: np.ndarray, indices: np.ndarray, opacity: np.ndarray, reflectance: np.ndarray
) -> np.ndarray:
    """Add a highlight to `rgb` in place, and return the opacity raised at the highlight and the silhouette.

    `opacity` is that of a surface facing the viewer, and `reflectance` scales both effects; each is (n,).
    """
    _, view, half = indices
    strength = (1 - opacity) * reflectance
    highlight = strength * _GLASS_SPECULAR.take(half)
    rim = strength * _FRESNEL.take(view)
    alpha = np.minimum(opacity + rim + highlight, 1)
    rgb += (1 - rgb) * np.minimum((highlight + 0.4 * rim) / (alpha + 1e-6), 1)[:, None]
    return alpha


def attenuate_light(rgb: np.ndarray, light: np.ndarray) -> None:
    """Scale `rgb` (n, 3) by `light` (n,) in place. Red falls least, as light in the mouth is reflected."""
    rgb *= light[:, None]
    rgb[:, 0] *= 1.22 - 0.22 * light
