# Triangle area | lumped vertex mass, on the rest shape.
eval canvas(9, 3.527)
set multiplot
eval look(0)

set title "Triangle area"
eval bar(0, "area", 1, "%s", "m^2")
eval field("area")

set title "Lumped vertex mass"
eval bar(1, "mass", 1, "%s", "kg")
eval field("mass")
