// An L-shaped bracket. Lengths are in mm, as in a drawing.
size = 20;
Point(1) = {0, 0, 0, size};
Point(2) = {300, 0, 0, size};
Point(3) = {300, 60, 0, size};
Point(4) = {60, 60, 0, size};
Point(5) = {60, 220, 0, size};
Point(6) = {0, 220, 0, size};
For i In {1:6}
  Line(i) = {i, i % 6 + 1};
EndFor
Curve Loop(1) = {1:6};
Plane Surface(1) = {1};
Physical Surface("bracket") = {1};
