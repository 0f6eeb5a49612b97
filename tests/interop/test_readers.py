"""The real VTK reader, h5py and meshio all see what thud wrote."""

import io
import os
import subprocess
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import h5py
import meshio
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkTetra
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline
from vtkmodules.vtkIOHDF import vtkHDFReader
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader

SCENES = Path(__file__).resolve().parents[2] / "experiments" / "scenes"
TUMBLE = ["floor.contact=exact", "floor.friction=0.3", "body.angle=20"]
CUBE = """
[body]
grid = 4 3 5
size = 0.4 0.3 0.5
center = 0 0.3 0
velocity = 0.5 -1 0.2
angle = 20
axis = 1 2 3
[material]
young = 1e5
poisson = 0.3
density = 1000
damping = 0.001
[floor]
friction = 0.3
[time]
dt = 0.01
steps = 15
"""


def thud(*arguments):
    command = [os.environ["THUD"], *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def in_three_dimensions(file, frame):
    """The fields of one frame, laid out as VTK has them."""
    if "mesh/tetrahedra" in file:
        names = "position", "velocity", "contact_force", "stress", "energy_density"
        return {name: file[name][frame] for name in names}
    fields = {
        name: np.pad(file[name][frame], ((0, 0), (0, 1)))
        for name in ("position", "velocity", "contact_force")
    }
    xx, yy, xy = file["stress"][frame].T
    zero = np.zeros_like(xx)
    fields["stress"] = np.column_stack([xx, yy, zero, xy, zero, zero])
    fields["energy_density"] = file["energy_density"][frame]
    return fields


def cells_of(file):
    """The cells, with the names that VTK and meshio have for their type."""
    if "mesh/tetrahedra" in file:
        return file["mesh/tetrahedra"][:], 10, "tetra"
    return file["mesh/triangles"][:], 5, "triangle"


class Readers(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_scene(self, scene, *overrides):
        thud("run", SCENES / scene, *overrides, "-o", self.folder / "run.h5")
        return self.folder / "run.h5"

    def run_cube(self, *overrides):
        (self.folder / "cube.ini").write_text(CUBE)
        return self.run_scene(self.folder / "cube.ini", *overrides)

    def assert_grid_is_frame(self, grid, file, frame):
        expected = in_three_dimensions(file, frame)
        assert_array_equal(vtk_to_numpy(grid.GetPoints().GetData()), expected.pop("position"))
        for name, values in expected.items():
            array = grid.GetPointData().GetArray(name) or grid.GetCellData().GetArray(name)
            assert_array_equal(vtk_to_numpy(array), values)
        corners = vtk_to_numpy(grid.GetCells().GetConnectivityArray())
        cells, vtk_type, _ = cells_of(file)
        assert_array_equal(corners.reshape(cells.shape), cells)
        self.assertEqual({grid.GetCellType(i) for i in range(len(cells))}, {vtk_type})

    def assert_vtk_reads_every_frame(self, path):
        path = path.rename(self.folder / "renamed é.vtkhdf")
        reader = vtkHDFReader()
        self.assertTrue(reader.CanReadFile(str(path)))
        reader.SetFileName(str(path))
        reader.UpdateInformation()
        times = reader.GetOutputInformation(0).Get(vtkStreamingDemandDrivenPipeline.TIME_STEPS())
        with h5py.File(path) as file:
            assert_array_equal(times, file["time"])
            for frame, time in enumerate(times):
                reader.UpdateTimeStep(time)
                self.assert_grid_is_frame(reader.GetOutputDataObject(0), file, frame)
            self.assertGreater(np.abs(file["contact_force"]).max(), 0)

    def test_vtk_reads_a_renamed_trajectory(self):
        self.assert_vtk_reads_every_frame(self.run_scene("block.ini", *TUMBLE))

    def test_vtk_reads_a_thinned_and_extended_trajectory(self):
        path = self.run_scene(
            "block.ini", *TUMBLE, "body.grid=70 60", "output.every=4", "time.steps=10"
        )
        thud("resume", path, "time.steps=54")
        self.assert_vtk_reads_every_frame(path)

    def test_vtk_reads_tetrahedra(self):
        self.assert_vtk_reads_every_frame(self.run_cube())

    def test_vtk_reads_a_compressed_trajectory(self):
        self.assert_vtk_reads_every_frame(self.run_cube("output.compression=6"))

    def test_vtk_finds_every_tetrahedron_the_right_way_out(self):
        reader = vtkHDFReader()
        reader.SetFileName(str(self.run_cube("time.steps=0")))
        reader.Update()
        grid = reader.GetOutputDataObject(0)
        volumes = [
            vtkTetra.ComputeVolume(*map(grid.GetCell(i).GetPoints().GetPoint, range(4)))
            for i in range(grid.GetNumberOfCells())
        ]
        assert_allclose(volumes, np.full(144, 0.4 * 0.3 * 0.5 / 144), rtol=1e-12)

    def test_meshio_and_vtk_read_the_vtu_export(self):
        self.assert_vtu_is_read(self.run_scene("block.ini", *TUMBLE, "output.every=11"))
        self.assert_vtu_is_read(self.run_cube("output.every=5"))

    def assert_vtu_is_read(self, path):
        thud("export", path, "--vtu", self.folder / "vtu")
        entries = ElementTree.parse(self.folder / "vtu" / "frames.pvd").findall(".//DataSet")
        with h5py.File(path) as file:
            assert_array_equal([float(entry.get("timestep")) for entry in entries], file["time"])
            for frame, entry in enumerate(entries):
                name = self.folder / "vtu" / entry.get("file")
                mesh = meshio.read(name)
                cells, _, meshio_type = cells_of(file)
                assert_array_equal(mesh.cells_dict[meshio_type], cells)
                cell_data = {key: blocks[0] for key, blocks in mesh.cell_data.items()}
                read = {"position": mesh.points, **mesh.point_data, **cell_data}
                for key, values in in_three_dimensions(file, frame).items():
                    assert_array_equal(read[key], values)
                reader = vtkXMLUnstructuredGridReader()
                reader.SetFileName(str(name))
                reader.Update()
                self.assert_grid_is_frame(reader.GetOutput(), file, frame)

    def test_h5py_finds_text_units_and_float64(self):
        def inspect(name, item):
            if isinstance(item, h5py.Dataset) and item.dtype.kind == "f":
                self.assertEqual(item.dtype, np.float64, name)
                self.assertIsInstance(item.attrs["units"], str, name)

        for scene, shape in ("ball.ini", (401, 1, 2)), ("block.ini", (131, 80, 2)):
            with h5py.File(self.run_scene(scene)) as file:
                self.assertEqual(file.attrs["format_version"], 2)
                self.assertEqual(file.attrs["status"], "complete")
                self.assertIn("[time]", file.attrs["scene"])
                self.assertEqual(file["position"].shape, shape)
                file.visititems(inspect)

    def test_numpy_agrees_with_the_series_and_the_csv(self):
        self.assert_csv_agrees(self.run_scene("block.ini", *TUMBLE), "xy")
        self.assert_csv_agrees(self.run_cube(), "xyz")

    def assert_csv_agrees(self, path, axes):
        csv = np.genfromtxt(
            io.StringIO(thud("export", path, "--series")), delimiter=",", names=True
        )
        with h5py.File(path) as file:
            mass, velocity = file["mesh/mass"][:], file["velocity"][:]
            kinetic = (velocity**2).sum(axis=2) @ mass / 2
            assert_allclose(file["energy/kinetic"], kinetic, rtol=1e-13)
            assert_array_equal(csv["kinetic"], file["energy/kinetic"])
            assert_array_equal(csv["viscous"], file["energy/viscous"])
            for i, axis in enumerate(axes):
                assert_allclose(csv[f"v{axis}"], velocity[:, :, i] @ mass / mass.sum(), atol=1e-13)
                force = file["contact_force"][:, :, i].sum(axis=1)
                assert_allclose(csv[f"force_{axis}"], force, atol=1e-9)

    def test_the_stress_of_tetrahedra_is_in_the_documented_order(self):
        """Over a free body, the integral of the stress is minus the virial of its inertia."""
        path = self.run_cube(
            "floor.contact=none", "world.gravity=0", "material.damping=0", "body.spin=3 5 7"
        )
        with h5py.File(path) as file:
            x, velocity, stress = file["position"][-1], file["velocity"], file["stress"][-1]
            force = file["mesh/mass"][:][:, None] * (velocity[-1] - velocity[-2]) / 0.01
            corners = x[file["mesh/tetrahedra"][:]]
        volumes = np.linalg.det(corners[:, 1:] - corners[:, :1]) / 6
        virial = -force.T @ x
        expected = virial[[0, 1, 2, 0, 1, 0], [0, 1, 2, 1, 2, 2]]
        assert_allclose(volumes @ stress, expected, rtol=1e-4)

    def test_thud_reads_text_that_h5py_wrote(self):
        path = self.run_scene("ball.ini")
        with h5py.File(path, "r+") as file:
            file.attrs["scene"] = "; é\n" * 5000 + file.attrs["scene"]
            file.attrs["compiler"] = "another compiler"
        self.assertIn("another compiler", thud("info", path))

    def test_a_run_replaces_a_file_that_h5py_holds_open(self):
        with h5py.File(self.run_scene("ball.ini")) as held:
            thud("check", self.run_scene("block.ini"))
            self.assertEqual(held["impacts/time"][:].size, 9)


if __name__ == "__main__":
    unittest.main()
