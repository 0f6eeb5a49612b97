/* Why psi is never negative in three dimensions: |F|^2 >= J (4 - J), by Hadamard's inequality and
   that of the arithmetic and geometric means. */
#ifndef THUD_PROOFS_BODY_HADAMARD_H
#define THUD_PROOFS_BODY_HADAMARD_H

#include "proofs/body/material_logic.h"

/*@ ghost
  /@ terminates \true;
     assigns \nothing;
     ensures formula:     \result == Dot(3, v, v);
     ensures nonnegative: \result >= 0;
  @/
  double squared_length(thud_vec3 v) { return v.x * v.x + v.y * v.y + v.z * v.z; }

  /@ terminates \true;
     assigns \nothing;
     ensures formula: \result == Cross(a, b);
  @/
  thud_vec3 cross_product(thud_vec3 a, thud_vec3 b) {
    thud_vec3 c = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return c;
  }

  // a, b and c are the squared lengths of three rows, and n that of the last two's cross product.
  /@ requires signs:    a >= 0 && across >= 0;
     requires lagrange: b * c == n + along * along && a * n == det * det + across;
     terminates \true;
     assigns \nothing;
     ensures hadamard: det * det <= a * b * c;
  @/
  void lemma_hadamard(double a, double b, double c, double n, double along, double across,
                      double det) {}

  /@ requires signs: a >= 0 && b >= 0 && c >= 0;
     requires sum:   sum == a + b + c;
     terminates \true;
     assigns \nothing;
     ensures means: 27 * a * b * c <= sum * sum * sum;
  @/
  void lemma_means(double a, double b, double c, double sum) {}

  /@ requires bound: 27 * det * det <= square * square * square;
     terminates \true;
     assigns \nothing;
     ensures parabola: square >= det * (4 - det);
  @/
  void lemma_parabola(double square, double det) {}

  /@ requires bound: square >= det * (4 - det);
     terminates \true;
     assigns \nothing;
     ensures nonnegative: ValidLame(3, lame) ==> PsiOf(3, lame, square, det) >= 0;
  @/
  void lemma_above_parabola(thud_lame lame, double square, double det) {}

  /@ requires det: det == Determinant(3, f);
     terminates \true;
     assigns \nothing;
     ensures nonnegative: ValidLame(3, lame) ==> Psi(3, lame, f) >= 0;
  @/
  void lemma_psi_nonnegative(thud_lame lame, thud_mat3 f, double det) {
    thud_vec3 normal = cross_product(f.y, f.z);
    double a = squared_length(f.x), b = squared_length(f.y), c = squared_length(f.z);
    lemma_hadamard(a, b, c, squared_length(normal), f.y.x * f.z.x + f.y.y * f.z.y + f.y.z * f.z.z,
                   squared_length(cross_product(f.x, normal)), det);
    lemma_means(a, b, c, a + b + c);
    lemma_parabola(a + b + c, det);
    lemma_above_parabola(lame, a + b + c, det);
  }
*/

#endif
