"""Mesh simplification by half-edge collapse, with Garland and Heckbert's (1998) attribute quadrics."""

import heapq

import numpy as np

from glasshead.head.curves import compute_norms, normalize


def _compute_quadrics(features: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    """Return each vertex's summed squared distance to its triangles' planes, as a homogeneous matrix."""
    a, b, c = features[triangles.T]
    first = normalize(b - a)
    second = normalize(c - a - first * (first * (c - a)).sum(axis=1, keepdims=True))
    projection = (
        np.eye(a.shape[1]) - first[:, :, None] * first[:, None] - second[:, :, None] * second[:, None]
    )
    residual = np.concatenate([projection, -projection @ a[..., None]], axis=2)
    quadrics = np.zeros((len(features), a.shape[1] + 1, a.shape[1] + 1))
    np.add.at(quadrics, triangles, (residual.swapaxes(1, 2) @ residual)[:, None])
    return quadrics


def decimate(
    features: np.ndarray, triangles: np.ndarray, is_locked: np.ndarray, tolerance: float, max_edge_mm: float
) -> np.ndarray:
    """Return fewer triangles over a subset of the same vertices.

    `features` has shape (vertex_count, n): the position in mm, then attributes scaled to be comparable
    with it. Boundary vertices and those in `is_locked` are kept.
    """
    triangles, points = triangles.copy(), features[:, :3]
    quadrics, homogeneous = _compute_quadrics(features, triangles), np.c_[features, np.ones(len(features))]
    sides = np.sort(triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2))
    edges, face_counts = np.unique(sides, axis=0, return_counts=True)
    is_locked = is_locked | np.isin(np.arange(len(points)), edges[face_counts != 2])
    faces = [set() for _ in points]
    for index, corners in enumerate(triangles.tolist()):
        for vertex in corners:
            faces[vertex].add(index)

    def get_ring(vertex: int) -> set[int]:
        return set(triangles[list(faces[vertex])].ravel().tolist()) - {vertex}

    def compute_cost(source: int, target: int) -> float:
        return float(homogeneous[target] @ quadrics[source] @ homogeneous[target])

    def compute_face_normals(corners: np.ndarray) -> np.ndarray:
        a, b, c = points[corners.T]
        return normalize(np.cross(b - a, c - a))

    def push_edge(first: int, second: int) -> None:
        for source, target in ((first, second), (second, first)):
            if not is_locked[source] and (cost := compute_cost(source, target)) < tolerance**2:
                heapq.heappush(queue, (cost, source, target))

    queue: list[tuple[float, int, int]] = []
    for edge in edges.tolist():
        push_edge(*edge)
    while queue:
        cost, source, target = heapq.heappop(queue)
        removed = faces[source] & faces[target]
        if len(removed) != 2 or compute_cost(source, target) > cost + 1e-9:
            continue
        ring, moved = get_ring(source), list(faces[source] - removed)
        if (
            len(ring & get_ring(target)) != 2
            or compute_norms(points[list(ring)] - points[target]).max() > max_edge_mm
        ):
            continue
        collapsed = np.where(triangles[moved] == source, target, triangles[moved])
        if (compute_face_normals(collapsed) * compute_face_normals(triangles[moved])).sum(axis=1).min() < 0.8:
            continue
        for vertex in ring:
            faces[vertex] -= removed
        triangles[moved], faces[source] = collapsed, set()
        faces[target].update(moved)
        quadrics[target] += quadrics[source]
        for neighbor in get_ring(target):
            push_edge(target, neighbor)
    return triangles[sorted(set().union(*faces))]
