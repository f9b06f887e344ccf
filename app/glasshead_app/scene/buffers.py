"""Colored triangles that VTK reads directly from NumPy's memory."""

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import VTK_TYPE_INT32, vtkPoints
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData


class TriangleBuffer:
    def __init__(self) -> None:
        self.data = vtkPolyData()
        self.data.SetPoints(vtkPoints())
        self.allocate(0, np.zeros((0, 3), np.int32))

    def allocate(self, vertex_count: int, triangles: np.ndarray) -> None:
        """Set `triangles` (n, 3), and create `points` and `colors` for the caller to fill in place."""
        self.points = np.zeros((vertex_count, 3), np.float32)
        self.colors = np.full((vertex_count, 4), 255, np.uint8)
        indices = np.ascontiguousarray(triangles, np.int32).ravel()
        cells = vtkCellArray()
        cells.SetData(3, numpy_to_vtk(indices, deep=True, array_type=VTK_TYPE_INT32))
        self.data.SetPolys(cells)
        self.data.GetPoints().SetData(numpy_to_vtk(self.points))
        self.data.GetPointData().SetScalars(numpy_to_vtk(self.colors))

    def mark_modified(self) -> None:
        """Make VTK upload `points` and `colors` again."""
        self.data.GetPoints().GetData().Modified()
        self.data.GetPointData().GetScalars().Modified()
