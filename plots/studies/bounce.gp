# $steps: dt and rebound, for Backward Euler and then the conserving integrator.
# $grids: cells and rebound, for exact contact, springs, and the grid that creases.
eval canvas(9.5, 4.4)
set multiplot layout 1, 2
set bmargin 7
set key maxrows 2
set logscale x
set ylabel "rebound (m)"
set style fill solid noborder
band = '"+" using 1:(answer - error):(answer + error) with filledcurves linecolor rgb PALE'

set title "The tutorial's mesh and floor"
set xlabel "time step (s)"
set xrange [1.3e-2:3e-5]
set format x POWERS
set yrange [0:0.7]
plot @band title sprintf("%.2f ± %.2f m", answer, error), \
  $steps index 0 with linespoints linetype 1 title "Backward Euler", \
  $steps index 1 with linespoints linetype 2 title "conserving"

set title "Finer meshes, conserving"
set xlabel "cells along a side"
set xrange [7:150]
set xtics 8, 2 format "%g"
unset mxtics
set yrange [0.48:0.68]
plot @band notitle, \
  $grids index 0 with linespoints linetype 3 title "exact contact", \
  $grids index 1 with linespoints linetype 4 title "stiffening springs", \
  $grids index 2 with points linetype 7 title "exact, creased"
unset multiplot
