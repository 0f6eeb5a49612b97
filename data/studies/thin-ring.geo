// A ring of mean radius 0.1 m with a wall of 0.02 m, with a node at the origin, its lowest point.
// thin-ring-fine.msh is made with -clscale 0.5.
SetFactory("OpenCASCADE");
Disk(1) = {0, 0.11, 0, 0.11};
Disk(2) = {0, 0.11, 0, 0.09};
BooleanDifference{Surface{1}; Delete;}{Surface{2}; Delete;}
Rotate{{0, 0, 1}, {0, 0.11, 0}, -Pi/2}{Surface{1};}
Mesh.MeshSizeMin = 0.005;
Mesh.MeshSizeMax = 0.005;
