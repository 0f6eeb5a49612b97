# A ball's centre, projected on the two walls of a wedge in turn | its violation after each pass.
radius = real(word($wedge[1], 1)); lean = real(word($wedge[1], 2))
eval canvas(9, 3.6)
set multiplot

eval panel(0.09, 0.43, 0.25, 0.89)
eval legend(0.26)
set title "Corrections in a wedge"
set xrange [-2.65 * radius:2.65 * radius]
set yrange [-0.25 * radius:3.75 * radius]
set size ratio -1
set xtics radius; set ytics radius
set xlabel "x (m)"; set ylabel "y (m)"
unset grid
set samples 401
wall(x) = abs(x) / tan(lean)
LAST = sprintf("every ::%d", |$passes| - 1)
plot wall(x) with filledcurves x1 fillstyle solid noborder fillcolor rgb PALE notitle, \
  wall(x) with lines linecolor rgb "#4D4D4D" notitle, \
  $passes every ::0::0 using 1:2:(radius) with circles linetype 2 linewidth 1.5 notitle, \
  $passes @LAST using 1:2:(radius) with circles linetype 1 linewidth 1.5 notitle, \
  $passes using 1:2:($3 - $1):($4 - $2) with vectors nohead linetype 7 linewidth 1 notitle, \
  x0 = y0 = NaN, $passes using (x0):(y0):(dx = $1 - x0, x0 = $3, dx):(dy = $2 - y0, y0 = $4, dy) \
    with vectors nohead linetype 7 linewidth 1 title "centre", \
  $passes every ::0::0 using 1:2 with points linetype 2 title "start", \
  $passes @LAST using 1:2 with points linetype 1 title "end"

eval RIGHT
eval CHART
unset key
set title "Violation after each pass"
set xrange [0:*]; set yrange [*:*]
set logscale y
set format y POWERS
unset mytics
set xlabel "passes"; set ylabel "depth in a wall (m)"
plot $passes using 0:5 with linespoints linetype 1 linewidth 1.2 pointsize 0.5
