# A ball's height, with what the hand did | its energy, and how much of it the hand gave.
GRAB = 0; MOVE = 1; RELEASE = 2; HELD = 2
eval canvas(9, 3.6)
set multiplot
eval TIME_AXIS
set y2range [0:1]
set offsets 0, 0, graph 0.03, 0
SHADE = "$phase using 1:($2 == HELD) axes x1y2 with fillsteps fillstyle solid noborder \
  fillcolor rgb PALE"
event(action) = column(3) == action ? column(2) * scale : NaN

eval LEFT
eval legend(0.28)
set title "Height of the centre"
eval y_axis("y", "m", height_most)
plot @ZERO, @SHADE notitle, $height @SCALED with lines linetype 1 notitle, \
  $hand using 1:(event(GRAB)) with points linetype 2 title "grab", \
  $hand using 1:(event(MOVE)) with points linetype 7 pointtype 7 pointsize 0.4 title "move", \
  $hand using 1:(event(RELEASE)) with points linetype 3 pointtype 11 title "release"

eval RIGHT
eval legend(0.78)
set title "Energy, and the work of the hand"
eval y_axis("energy", "J", larger(start_potential, larger(total_most, hand_work_most)))
plot @ZERO, @SHADE title "held", \
  $total using 1:(($2 + start_potential) * scale) with lines linetype 7 title "total", \
  $hand_work @SCALED with lines linetype 4 title "work"
