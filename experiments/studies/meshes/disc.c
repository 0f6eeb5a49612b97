/* Writes the unit disc as a Gmsh file: rings that coarsen inward, mirrored about the y axis, with a
   vertex at the bottom. A conformal map of the disc onto itself grades it and keeps its angles. */
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_RIM = 4096 };

/* Vertices are numbered from 1, counter-clockwise from the bottom of each ring. */
typedef struct {
  double radius;
  int half; /* Edges in half the ring; 0 for the centre. */
  int first;
} ring;

static int ring_size(ring r) {
  return r.half > 0 ? 2 * r.half : 1;
}

/* A negative index counts clockwise. */
static int vertex(ring r, int index) {
  return r.first + (index + ring_size(r)) % ring_size(r);
}

/* Edges lengthen by `growth` times the depth. Returns the count, the centre included. */
static int lay_rings(int rim, double growth, ring *rings) {
  rings[0] = (ring){1, rim / 2, 1};
  int count = 1;
  for (double edge = 2 * M_PI / rim; rings[count - 1].half > 0; count++) {
    const ring outer = rings[count - 1];
    const double radius = outer.radius - edge;
    edge *= 1 + growth;
    const int half = (int)lround(M_PI * radius / edge), first = outer.first + ring_size(outer);
    rings[count] = half >= 2 ? (ring){radius, half, first} : (ring){0, 0, first};
  }
  return count;
}

static void print_vertices(ring r, double refinement) {
  const double pull = (refinement - 1) / (refinement + 1);
  for (int i = 0; i < ring_size(r); i++) {
    const double complex z = r.radius * cexp(I * 2 * M_PI * i / ring_size(r));
    const double complex w = (z + pull) / (1 + pull * z); /* 1 is the bottom. */
    printf("%d %.17g %.17g 0\n", vertex(r, i), cimag(w), -creal(w));
  }
}

/* Walks up both sides at once, always taking the edge whose middle comes first. */
static void print_triangles(ring outer, ring inner, int *tag) {
  for (int i = 0, j = 0; i < outer.half || j < inner.half;) {
    const int step = j == inner.half || (2 * i + 1) * inner.half <= (2 * j + 1) * outer.half;
    for (int side = -1; side <= 1; side += 2)
      printf("%d 2 0 %d %d %d\n", ++*tag, vertex(inner, side * j), vertex(outer, side * i),
             step ? vertex(outer, side * (i + 1)) : vertex(inner, side * (j + 1)));
    i += step;
    j += !step;
  }
}

static double read_number(const char *text) {
  char *end;
  const double value = strtod(text, &end);
  return end > text && !*end ? value : NAN;
}

int main(int argc, char **argv) {
  double values[3] = {NAN, NAN, NAN};
  for (int i = 0; argc == 4 && i < 3; i++)
    values[i] = read_number(argv[i + 1]);
  const double rim = values[0], growth = values[1], refinement = values[2];
  if (!(rim >= 8 && rim <= MAX_RIM && fmod(rim, 2) == 0 && growth >= 0 && growth <= 1 &&
        refinement >= 1 && refinement <= rim / 16 + 1)) {
    fputs("Usage: disc RIM GROWTH REFINEMENT >FILE.msh\n"
          "  RIM         vertices on the rim: even, 8 to 4096\n"
          "  GROWTH      by which share each ring's edges exceed the last one's: 0 to 1\n"
          "  REFINEMENT  by which factor edges shrink at the bottom: 1 to 1 + RIM/16\n",
          stderr);
    return 2;
  }
  ring rings[MAX_RIM / 4];
  const int count = lay_rings((int)rim, growth, rings), vertices = rings[count - 1].first;
  printf("$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n%d\n", vertices);
  for (int i = 0; i < count; i++)
    print_vertices(rings[i], refinement);
  printf("$EndNodes\n$Elements\n%d\n", 2 * vertices - (int)rim - 2); /* Euler's formula */
  for (int i = 1, tag = 0; i < count; i++)
    print_triangles(rings[i - 1], rings[i], &tag);
  puts("$EndElements");
  return fflush(stdout) != 0 || ferror(stdout);
}
