// A ball of radius 0.05 m. Lengths are in m.
SetFactory("OpenCASCADE");
Sphere(1) = {0, 0, 0, 0.05};
Physical Volume("rubber") = {1};
Mesh.MeshSizeMin = 0.018;
Mesh.MeshSizeMax = 0.018;
