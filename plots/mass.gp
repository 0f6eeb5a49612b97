# Triangle area | lumped vertex mass, on the rest shape.
eval canvas(9, 3.527)
set multiplot
eval look(0)

power = 3 * floor(log10(area_max) / 3)
set title "Triangle area"
set cblabel power == 0 ? "m^2" : sprintf("10^{%d} m^2", power)
eval field(0, "area", 10.0 ** -power)

set title "Lumped vertex mass"
set cblabel "kg"
eval field(1, "mass", 1)
