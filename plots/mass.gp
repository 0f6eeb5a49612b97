# The area or volume of each cell | lumped vertex mass, on the rest shape.
eval canvas(9, 3.527)
set multiplot
where = dimension == 2 ? "" : sprintf(" at z = %.8g m", cut)

set title (dimension == 2 ? "Triangle area" : "Tetrahedron volume") . where
eval bar(0, 1, "%s", sprintf("m^%d", dimension))
eval "plot " . field(0)

set title "Lumped vertex mass" . where
eval bar(1, 1, "%s", "kg")
eval "plot " . field(1)
