# A ball's height | its vertical velocity, with the impacts marked.
eval canvas(9, 3.6)
set multiplot
eval TIME_AXIS

eval LEFT
eval legend(0.28)
set title "Height of the centre"
set ylabel "y (m)"
plot @ZERO, radius with lines linecolor rgb GREY linewidth 1 dashtype 2 title "y = R", \
  $height with lines linetype 1 title "ball", \
  $arrivals using 1:(radius) with points linetype 2 pointtype 7 pointsize 0.6 title "impact"

eval RIGHT
eval legend(0.78)
set title "Vertical velocity"
set ylabel "v (m/s)"
plot @ZERO, $velocity with lines linetype 1 notitle, \
  $arrivals with points linetype 2 pointtype 11 title "before an impact", \
  $departures with points linetype 3 pointtype 9 title "after"
