# What every figure shares. The runner defines FORMAT from the output's extension.
set encoding utf8

# A script starts with `eval canvas(WIDTH, HEIGHT)`, in inches. A GIF shows 25 frames a second.
canvas(w, h) = "set terminal " . ( \
  FORMAT eq "pdf" ? sprintf("pdfcairo size %f,%f fontscale 0.5", w, h) : \
  FORMAT eq "svg" ? sprintf("svg size %f,%f fontscale 1.15 background 'white'", 96 * w, 96 * h) : \
  FORMAT eq "gif" ? sprintf("gif animate delay 4 size %d,%d", 100 * w, 100 * h) : \
  sprintf("pngcairo size %d,%d fontscale 1.8 linewidth 1.8 pointscale 1.8", 180 * w, 180 * h)) \
  . " enhanced font 'DejaVu Sans,10'"

# The palette of Okabe and Ito, which colour-blind readers can tell apart.
BLUE = "#0072B2"; VERMILION = "#D55E00"; GREEN = "#009E73"; ORANGE = "#E69F00"
PURPLE = "#CC79A7"; SKY = "#56B4E9"
INK = "#222222"; GREY = "#777777"; PALE = "#E2E2E2"
set linetype 1 linecolor rgb BLUE      linewidth 2 pointtype 7  pointsize 0.7
set linetype 2 linecolor rgb VERMILION linewidth 2 pointtype 5  pointsize 0.7
set linetype 3 linecolor rgb GREEN     linewidth 2 pointtype 9  pointsize 0.9
set linetype 4 linecolor rgb ORANGE    linewidth 2 pointtype 13 pointsize 0.9
set linetype 5 linecolor rgb PURPLE    linewidth 2 pointtype 11 pointsize 0.9
set linetype 6 linecolor rgb SKY       linewidth 2 pointtype 15 pointsize 0.8
set linetype 7 linecolor rgb INK       linewidth 2 pointtype 6  pointsize 0.7
set linetype cycle 7

# Colour maps whose lightness is monotonic: `eval MAGMA`.
VIRIDIS = "set palette defined (0 '#440154', 1 '#472D7B', 2 '#3B528B', 3 '#2C728E', 4 '#21918C', \
  5 '#28AE80', 6 '#5EC962', 7 '#ADDC30', 8 '#FDE725')"
MAGMA = "set palette defined (0 '#000004', 1 '#1D1147', 2 '#51127C', 3 '#832681', 4 '#B73779', \
  5 '#E75263', 6 '#FC8961', 7 '#FEC488', 8 '#FCFDBF')"
REDS = "set palette defined (0 '#FFF5F0', 1 '#FCBBA1', 2 '#FB6A4A', 3 '#CB181D', 4 '#67000D')"
eval VIRIDIS

set border 3 linecolor rgb INK linewidth 1
set tics nomirror out scale 0.6 textcolor rgb INK
set grid back linetype 1 linecolor rgb "#ECECEC" linewidth 1
# Below the axes, a legend can never hide data.
set key below horizontal Left reverse samplen 2 width 1 height 0.6
POWERS = "10^{%T}" # For a log axis: `set format y POWERS`.
