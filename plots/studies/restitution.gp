# $maps: stiffness, dt and restitution, for Backward Euler and then the conserving integrator.
eval canvas(9.5, 3.8)
set multiplot
unset key
unset grid
set border 0
set tics scale 0
set xlabel "floor stiffness k (1/s^2)"
set xrange [2.5:10.5]
set xtics 1 format "10^{%.0f}"
set yrange [5.5:-0.5]
set ytics ()
do for [n = 0:5] { set ytics add (sprintf("%.3g", 10. / 2**n) n) }
set cbrange [0.3:1]
set cblabel "effective restitution"
halvings(dt) = log(0.01 / dt) / log(2)
array titles = ["Backward Euler", "Conserving"]

do for [i = 0:1] {
  set title titles[i + 1]
  set margins at screen 0.09 + 0.41 * i, at screen 0.48 + 0.41 * i, at screen 0.16, at screen 0.89
  if (i == 0) { set ylabel "time step (ms)"; unset colorbox } \
  else { unset ylabel; unset ytics; set colorbox }
  plot $maps index i using (log10($1)):(halvings($2)):(0.5):(0.5):3 \
      with boxxyerror fillstyle solid noborder linecolor palette, \
    $maps index i using (log10($1)):(halvings($2)):(sprintf("%.2f", $3)):($3 < 0.62 ? 0xFFFFFF : 0) \
      with labels textcolor rgb variable font ",9"
}
unset multiplot
