# A ball's energy: level in flight, and a step down at each impact. It is 0 at rest on the floor.
eval canvas(6.5, 3.6)
eval panel(0.135, 0.96, 0.25, 0.89)
eval legend(0.55)
eval TIME_AXIS
set yrange [0:*]
set title "Energy of the ball"
eval y_axis("energy", "J", larger(start_potential, total_most))
plot @ZERO, \
  $kinetic @SCALED with lines linetype 1 linewidth 1.2 title "kinetic", \
  $gravity using 1:(($2 + start_potential) * scale) with lines linetype 4 linewidth 1.2 \
  title "potential", \
  $total using 1:(($2 + start_potential) * scale) with lines linetype 7 title "total"
