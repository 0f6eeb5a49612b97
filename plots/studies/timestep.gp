# $errors: dt, error and seconds, for Backward Euler and then the conserving integrator.
eval canvas(9, 4)
set multiplot layout 1, 2
set logscale xy
set format xy POWERS
set ylabel "RMS position error (m)"
set yrange [5e-7:0.1]

set xlabel "time step (s)"
set xrange [1.5e-6:1.5e-2]
plot $errors index 0 using 1:2 with linespoints title "Backward Euler", \
  $errors index 1 using 1:2 with linespoints title "conserving", \
  14 * x with lines linecolor rgb GREY linewidth 1 dashtype 2 title "order 1", \
  300 * x**2 with lines linecolor rgb GREY linewidth 1 dashtype 3 title "order 2"

set xlabel "run time (s)"
set autoscale x
plot $errors index 0 using 3:2 with linespoints title "Backward Euler", \
  $errors index 1 using 3:2 with linespoints title "conserving", \
  keyentry title " ", keyentry title " "
unset multiplot
