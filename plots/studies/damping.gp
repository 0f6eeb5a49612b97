# $amplitudes: time, amplitude and dt, for each of three steps.
eval canvas(7, 4)
set xlabel "time (s)"
set ylabel "amplitude of the first mode, over its start"
set yrange [0:1.05]
array steps = ["1 ms", "0.5 ms", "0.1 ms"]
plot exp(-rate * x) with lines linecolor rgb INK linewidth 1 title "exact", \
  for [i = 1:3] $amplitudes index i - 1 every 3::i - 1 with points linetype i \
    title "dt = " . steps[i]
