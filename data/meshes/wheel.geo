// A wheel of radius 0.25 m, with five holes. Lengths are in m.
SetFactory("OpenCASCADE");
Disk(1) = {0, 0, 0, 0.25};
For i In {0:4}
  Disk(2 + i) = {0.135 * Cos(2 * Pi * i / 5), 0.135 * Sin(2 * Pi * i / 5), 0, 0.055};
EndFor
BooleanDifference(7) = {Surface{1}; Delete;}{Surface{2:6}; Delete;};
Physical Surface("wheel") = {7};
Mesh.MeshSizeMin = 0.03;
Mesh.MeshSizeMax = 0.03;
