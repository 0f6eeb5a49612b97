# A ball's height | its vertical velocity, with the impacts marked.
eval canvas(9, 3.6)
set multiplot
eval TIME_AXIS

eval LEFT
eval legend(0.28)
set title "Height of the centre"
eval y_axis("y", "m", height_most)
plot @ZERO, radius * scale with lines linecolor rgb GREY linewidth 1 dashtype 2 title "y = R", \
  $height @SCALED with lines linetype 1 title "ball", \
  $arrivals using 1:(radius * scale) with points linetype 2 pointtype 7 pointsize 0.6 \
  title "impact"

eval RIGHT
eval legend(0.78)
set title "Vertical velocity"
eval y_axis("v", "m/s", larger(velocity_most, arrivals_most))
plot @ZERO, $velocity @SCALED with lines linetype 1 notitle, \
  $arrivals @SCALED with points linetype 2 pointtype 11 title "before an impact", \
  $departures @SCALED with points linetype 3 pointtype 9 title "after"
