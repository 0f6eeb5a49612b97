# A body as it starts, above its floor.
eval canvas(4.6, 4.6)
eval look(0)
set title "Mesh at the start, and the floor"
eval "plot " . scene(0)
