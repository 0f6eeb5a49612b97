# A body beside its energies, in lock-step.
stats $elastic using 2 name "elastic" nooutput
stats $contact using 2 name "contact" nooutput
larger(a, b) = a > b ? a : b
highest = 1.05 * larger(larger(peak_kinetic, 1e-12), larger(elastic_max, contact_max))
eval canvas(8, 3.8)

do for [n = 0:pictures - 1] {
  now = at("time", n)
  set multiplot
  eval panel(0.09, 0.45, 0.145, 0.903)
  eval look(n)
  set title clock(now)
  eval "plot " . scene(n)

  eval panel(0.58, 0.975, 0.23, 0.903)
  eval CHART
  eval TIME_AXIS
  eval legend(0.77)
  set yrange [0:highest]
  set ylabel "energy (J)"
  set title "Energy"
  set arrow 1 from now, graph 0 to now, graph 1 nohead linecolor rgb GREY
  eval ENERGIES
  unset arrow 1
  unset multiplot
}
