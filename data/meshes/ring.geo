// A ring of radii 0.25 m and 0.19 m. Lengths are in m.
SetFactory("OpenCASCADE");
Disk(1) = {0, 0, 0, 0.25};
Disk(2) = {0, 0, 0, 0.19};
BooleanDifference(3) = {Surface{1}; Delete;}{Surface{2}; Delete;};
Physical Surface("ring") = {3};
Mesh.MeshSizeMin = 0.033;
Mesh.MeshSizeMax = 0.033;
