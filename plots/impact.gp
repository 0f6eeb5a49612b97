# At the peak of the impact: energy density | penetration, or the force of a floor that allows none.
eval canvas(9, 3.527)
set multiplot
eval look(0)
FLOOR = "," . stroke("floor", 0, "#4D4D4D", 1.5)

eval MAGMA
set title sprintf("Elastic energy density, t = %.4g s", time0)
eval bar(0, "density", 1, "ψ (%s)", "J/m^2")
eval field("density") . FLOOR

eval REDS
set title sinks ? "Penetration depth" : "Floor force on each vertex"
eval bar(1, "contact", sinks ? 1000 : 1, "%s", sinks ? "mm" : "N")
eval field("contact") . FLOOR . \
  ", $touching using 1:2:($3 * scale) with points pointtype 7 pointsize 0.6 linecolor palette"
