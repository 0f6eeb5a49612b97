# $pressures: time and pressure, for Backward Euler and then the conserving integrator.
eval canvas(7, 4)
set xlabel "time (s)"
set ylabel "pressure on the floor (Pa)"
set samples 2000
plot $pressures index 1 with lines linetype 2 linewidth 1 title "conserving", \
  $pressures index 0 with lines linetype 1 title "Backward Euler", \
  (x < duration ? pressure : 0) with lines linecolor rgb INK linewidth 1 dashtype 2 title "exact"
