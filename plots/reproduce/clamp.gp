# The same ticks with the exact time of impact | with clamp-and-reverse.
stats $exact using 1 name "time" nooutput
end_time = time_max
eval canvas(9, 3.6)
set multiplot
eval TIME_AXIS
set ylabel "y (m)"
TRUTH = "$fine using 1:3 with lines linecolor rgb GREY linewidth 1.2 title 'exact motion'"
TICKS = sprintf("ticks of %g s", end_time / (time_records - 1))

eval LEFT
eval legend(0.28)
set title "Exact time of impact"
plot @ZERO, @TRUTH, $exact using 1:3 with points linetype 1 pointsize 0.5 title TICKS

eval RIGHT
eval legend(0.78)
set title "Clamp and reverse"
plot @ZERO, @TRUTH, $clamp with linespoints linetype 2 linewidth 1.2 pointsize 0.5 title TICKS
