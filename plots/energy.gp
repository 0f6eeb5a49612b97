# A body's elastic, kinetic and contact energy | its total mechanical energy.
eval canvas(9, 3.6)
set multiplot
eval TIME_AXIS

eval LEFT
eval legend(0.28)
set title "Energy exchange"
eval y_axis("energy", "J", larger(kinetic_most, larger(elastic_most, contact_most)))
now = end_time
eval ENERGIES

eval RIGHT
eval legend(0.78)
set title "Total mechanical energy, from the start"
eval y_axis("energy", "J", larger(total_most, friction_most))
plot @ZERO, $total @SCALED with lines linetype 7 title rough ? "total" : "", \
  for [i = 1:rough] $friction using 1:(-$2 * scale) with lines linetype 4 dashtype 2 \
  title "work of friction"
