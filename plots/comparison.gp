# Two bodies in lock-step, beside the heights of their centres of mass.
stats $first_centre using 2 name "a" nooutput
stats $second_centre using 2 name "b" nooutput
low = a_min < b_min ? a_min : b_min
high = a_max > b_max ? a_max : b_max
margin = 0.05 * (high > low ? high - low : top0 - bottom0)
eval canvas(9, 3.8)

do for [n = 0:pictures - 1] {
  now = at("time", n)
  set multiplot
  eval dimension == 2 ? panel(0.08, 0.279, 0.145, 0.903) : stage(0.14, 0.46)
  eval look(n)
  set title first_name noenhanced textcolor rgb VERMILION
  eval "plot " . tinted(n, "#F9DFCB", VERMILION)

  eval dimension == 2 ? panel(0.345, 0.544, 0.145, 0.903) : stage(0.415, 0.46)
  eval look(n + pictures)
  unset ylabel
  set title second_name noenhanced textcolor rgb BLUE
  eval "plot " . scene(n + pictures)

  eval panel(0.65, 0.975, 0.145, 0.903)
  eval CHART
  eval TIME_AXIS
  set yrange [low - margin:high + margin]
  set ylabel "y of the centre of mass (m)"
  set title clock(now) textcolor rgb INK
  plot $first_centre using 1:($1 <= now ? $2 : NaN) with lines linetype 2, \
    $second_centre using 1:($1 <= now ? $2 : NaN) with lines linetype 1
  unset multiplot
}
