// A part of 80 x 50 x 50 mm in the middle of a block of foam, 40 mm thick all round. Lengths are in mm.
SetFactory("OpenCASCADE");
Box(1) = {-40, -25, -25, 80, 50, 50};
Box(2) = {-80, -65, -65, 160, 130, 130};
BooleanDifference(3) = {Volume{2}; Delete;}{Volume{1};};
Coherence; // The two volumes then share their nodes.
Physical Volume("part") = {1};
Physical Volume("foam") = {3};
Mesh.MeshSizeMin = 40;
Mesh.MeshSizeMax = 40;
Mesh.MeshSizeFromPoints = 0;
