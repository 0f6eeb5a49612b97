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
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline
from vtkmodules.vtkIOHDF import vtkHDFReader
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader

SCENES = Path(__file__).resolve().parents[2] / "experiments" / "scenes"
TUMBLE = ["floor.contact=exact", "floor.friction=0.3", "body.angle=20"]


def thud(*arguments):
    command = [os.environ["THUD"], *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def in_three_dimensions(file, frame):
    """The fields of one frame, laid out as VTK has them."""
    fields = {
        name: np.pad(file[name][frame], ((0, 0), (0, 1)))
        for name in ("position", "velocity", "contact_force")
    }
    xx, yy, xy = file["stress"][frame].T
    zero = np.zeros_like(xx)
    fields["stress"] = np.column_stack([xx, yy, zero, xy, zero, zero])
    fields["energy_density"] = file["energy_density"][frame]
    return fields


class Readers(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_scene(self, scene, *overrides):
        thud("run", SCENES / scene, *overrides, "-o", self.folder / "run.h5")
        return self.folder / "run.h5"

    def assert_grid_is_frame(self, grid, file, frame):
        expected = in_three_dimensions(file, frame)
        assert_array_equal(vtk_to_numpy(grid.GetPoints().GetData()), expected.pop("position"))
        for name, values in expected.items():
            array = grid.GetPointData().GetArray(name) or grid.GetCellData().GetArray(name)
            assert_array_equal(vtk_to_numpy(array), values)
        corners = vtk_to_numpy(grid.GetCells().GetConnectivityArray())
        assert_array_equal(corners.reshape(-1, 3), file["mesh/triangles"])
        self.assertEqual({grid.GetCellType(i) for i in range(grid.GetNumberOfCells())}, {5})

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

    def test_meshio_and_vtk_read_the_vtu_export(self):
        path = self.run_scene("block.ini", *TUMBLE, "output.every=11")
        thud("export", path, "--vtu", self.folder / "vtu")
        entries = ElementTree.parse(self.folder / "vtu" / "frames.pvd").findall(".//DataSet")
        with h5py.File(path) as file:
            assert_array_equal([float(entry.get("timestep")) for entry in entries], file["time"])
            for frame, entry in enumerate(entries):
                name = self.folder / "vtu" / entry.get("file")
                mesh = meshio.read(name)
                assert_array_equal(mesh.cells_dict["triangle"], file["mesh/triangles"])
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
                self.assertEqual(file.attrs["format_version"], 1)
                self.assertEqual(file.attrs["status"], "complete")
                self.assertIn("[time]", file.attrs["scene"])
                self.assertEqual(file["position"].shape, shape)
                file.visititems(inspect)

    def test_numpy_agrees_with_the_series_and_the_csv(self):
        path = self.run_scene("block.ini", *TUMBLE)
        csv = np.genfromtxt(
            io.StringIO(thud("export", path, "--series")), delimiter=",", names=True
        )
        with h5py.File(path) as file:
            mass, velocity = file["mesh/mass"][:], file["velocity"][:]
            kinetic = (velocity**2).sum(axis=2) @ mass / 2
            assert_allclose(file["energy/kinetic"], kinetic, rtol=1e-13)
            assert_array_equal(csv["kinetic"], file["energy/kinetic"])
            assert_allclose(csv["vy"], velocity[:, :, 1] @ mass / mass.sum(), atol=1e-13)
            assert_allclose(csv["force_x"], file["contact_force"][:, :, 0].sum(axis=1), atol=1e-9)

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
