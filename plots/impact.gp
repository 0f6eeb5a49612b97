# At the peak of the impact: energy density | penetration, or the force of a floor that allows none.
eval canvas(9, 3.527)
set multiplot
eval look(0)
FLOOR = "," . stroke("floor", 0, "#4D4D4D", 1.5)

eval MAGMA
set title sprintf("Elastic energy density, t = %.4g s", time0)
set cblabel "ψ (J/m^2)"
eval field(0, "density", 1) . FLOOR

eval REDS
set title sinks ? "Penetration depth" : "Floor force on each vertex"
set cblabel sinks ? "mm" : "N"
eval field(1, "contact", sinks ? 1000 : 1) . FLOOR
