/* Theorems about the material. Each is a function that calls the shipped kernel, so its parameters
   stand for any values. The compiler never sees this file.

   The provers substitute for a variable but not for a member of a struct, so each polynomial
   identity is a lemma on scalars. */
#ifndef THUD_PROOFS_BODY_MATERIAL_THEOREMS_H
#define THUD_PROOFS_BODY_MATERIAL_THEOREMS_H

#include "core/body/material.h"

/*@ logic real PsiAlong(thud_lame lame, thud_mat2 f, thud_mat2 d, real t) =
      PsiOf(lame, f.xx + t * d.xx, f.xy + t * d.xy, f.yx + t * d.yx, f.yy + t * d.yy);

    // What psi(f + t d) has beyond t^2, over t^3. Any polynomial would pin down the derivatives.
    logic real Remainder(thud_lame lame, thud_mat2 f, thud_mat2 d, real t) =
      lame.lambda * Det(d)
      * (f.yy * d.xx - f.yx * d.xy - f.xy * d.yx + f.xx * d.yy + 0.5 * t * Det(d));
*/

/*@ requires stress:  IsStress(lame, f.xx, f.xy, f.yx, f.yy, pxx, pxy, pyx, pyy);
    requires hessian: IsHessian(lame, f, h00, h01, h02, h03, h11, h12, h13, h22, h23, h33);
    terminates \true;
    assigns \nothing;
    ensures expansion: PsiAlong(lame, f, d, t) == Psi(lame, f)
      + t * (pxx * d.xx + pxy * d.xy + pyx * d.yx + pyy * d.yy)
      + 0.5 * t * t * (h00 * d.xx * d.xx + h11 * d.xy * d.xy
                       + h22 * d.yx * d.yx + h33 * d.yy * d.yy)
      + t * t * (h01 * d.xx * d.xy + h02 * d.xx * d.yx + h03 * d.xx * d.yy
                 + h12 * d.xy * d.yx + h13 * d.xy * d.yy + h23 * d.yx * d.yy)
      + t * t * t * Remainder(lame, f, d, t);
*/
static void lemma_taylor(thud_lame lame, thud_mat2 f, thud_mat2 d, double t, double pxx, double pxy,
                         double pyx, double pyy, double h00, double h01, double h02, double h03,
                         double h11, double h12, double h13, double h22, double h23, double h33) {}

typedef struct {
  thud_mat2 stress;
  thud_mat4 hessian;
} derivatives;

/*@ terminates \true;
    assigns \nothing;
    ensures taylor: PsiAlong(lame, f, d, t) == Psi(lame, f) + t * Contract(\result.stress, d)
      + 0.5 * t * t * Form(\result.hessian, d) + t * t * t * Remainder(lame, f, d, t);
*/
static derivatives exact_derivatives(thud_lame lame, thud_mat2 f, thud_mat2 d, double t) {
  const derivatives both = {thud_stress(lame, f), thud_hessian(lame, f)};
  const thud_mat2 p = both.stress;
  const thud_mat4 h = both.hessian;
  lemma_taylor(lame, f, d, t, p.xx, p.xy, p.yx, p.yy, h.h00, h.h01, h.h02, h.h03, h.h11, h.h12,
               h.h13, h.h22, h.h23, h.h33);
  return both;
}

/*@ requires rotation: c * c + s * s == 1;
    terminates \true;
    assigns \nothing;
    ensures frame_invariant: PsiOf(lame, xx, xy, yx, yy) ==
      PsiOf(lame, c * xx - s * yx, c * xy - s * yy, s * xx + c * yx, s * xy + c * yy);
*/
static void rotate_frame(thud_lame lame, double xx, double xy, double yx, double yy, double c,
                         double s) {}

#endif
