/* The tension that patches put in their cells does the work that the patches store. */
#ifndef THUD_PROOFS_BODY_TENSION_H
#define THUD_PROOFS_BODY_TENSION_H

#include "proofs/body/step.h"

/*@ logic real MeanTension(integer dimension, real bulk, real from, real to) =
      bulk * 0.5 * (from + to) / (dimension == 2 ? 3.0 : 4.0);
    logic real PatchTension{L}(step s, integer p) = MeanTension(s.m->dimension,
      s.m->patches[p].bulk, Dilation(s.m, s.x0, p), Dilation(s.m, s.x1, p));

    // In cell t: from patch p, by its list up to `end`, and from the first n patches.
    logic real ListedTension{L}(step s, integer t, integer p, integer end) =
      end <= s.m->patches[p].first ? 0 :
      ListedTension(s, t, p, end - 1) + (s.m->patch_cells[end - 1] == t ? PatchTension(s, p) : 0);
    logic real CellTension{L}(step s, integer t, integer n) = n <= 0 ? 0 :
      CellTension(s, t, n - 1) + ListedTension(s, t, n - 1, s.m->patches[n - 1].end);

    // The work of each, as the first n cells grow.
    logic real Growth{L}(step s, integer t) =
      CellSwelling(s.m, s.x1, t) - CellSwelling(s.m, s.x0, t);
    logic real ListedWork{L}(step s, integer p, integer end, integer n) = n <= 0 ? 0 :
      ListedWork(s, p, end, n - 1) + ListedTension(s, n - 1, p, end) * Growth(s, n - 1);
    logic real TensionWork{L}(step s, integer patches, integer n) = n <= 0 ? 0 :
      TensionWork(s, patches, n - 1) + CellTension(s, n - 1, patches) * Growth(s, n - 1);
*/

/*@ requires ValidStep(s) && 0 <= p < s.m->patch_count;
    requires physics: ValidPhysics(s.m);
    terminates \true;
    assigns \nothing;
    ensures formula: \result == PatchTension(s, p);
*/
static double patch_tension(step s, int p) {
  const double from = thud_patch_dilation(s.m, s.x0, p), to = thud_patch_dilation(s.m, s.x1, p);
  return s.m->patches[p].bulk * 0.5 * (from + to) / (s.m->dimension == 2 ? 3.0 : 4.0);
}

/*@ requires ValidStep(s) && 0 <= p < s.m->patch_count;
    requires s.m->patches[p].first <= end <= s.m->patches[p].end;
    requires physics: ValidPhysics(s.m);
    terminates \true;
    assigns \nothing;
    ensures sum: \result == ListedTension(s, t, p, end);
*/
static double listed_tension(step s, int t, int p, int end) {
  //@ assert always_patch: ValidPatch(s.m->patches + p, s.m->patch_cells, s.m->cell_count);
  const int first = s.m->patches[p].first, *const cells = s.m->patch_cells;
  const double each = patch_tension(s, p);
  double tension = 0.0;
  /*@ loop invariant first <= k <= end;
      loop invariant sum: tension == ListedTension(s, t, p, k);
      loop assigns k, tension;
      loop variant end - k;
  */
  for (int k = first; k < end; k++)
    if (cells[k] == t)
      tension += each;
  return tension;
}

/*@ requires ValidStep(s) && 0 <= t < s.m->cell_count;
    requires physics: ValidPhysics(s.m);
    terminates \true;
    assigns \nothing;
    ensures sum: \result == CellTension(s, t, s.m->patch_count);
*/
static double cell_tension(step s, int t) {
  double tension = 0.0;
  /*@ loop invariant 0 <= p <= s.m->patch_count;
      loop invariant sum: tension == CellTension(s, t, p);
      loop assigns p, tension;
      loop variant s.m->patch_count - p;
  */
  for (int p = 0; p < s.m->patch_count; p++)
    tension += listed_tension(s, t, p, s.m->patches[p].end);
  return tension;
}

/*@ requires ValidStep(s) && 0 <= t < s.m->cell_count;
    terminates \true;
    assigns \nothing;
    ensures formula: \result == Growth(s, t);
*/
static double growth(step s, int t) {
  return thud_cell_swelling(s.m, s.x1, t) - thud_cell_swelling(s.m, s.x0, t);
}

/*@ requires sum: sum == a + b;
    terminates \true;
    assigns \nothing;
    ensures distributes: sum * factor == a * factor + b * factor;
*/
static void lemma_distribute(double sum, double a, double b, double factor) {}

/*@ requires ValidStep(s) && 0 <= p < s.m->patch_count;
    requires s.m->patches[p].first <= k < s.m->patches[p].end;
    requires physics: ValidPhysics(s.m);
    terminates \true;
    assigns \nothing;
    ensures work: \let n = s.m->cell_count; ListedWork(s, p, k + 1, n)
      == ListedWork(s, p, k, n) + PatchTension(s, p) * Growth(s, s.m->patch_cells[k]);
*/
static void lemma_next_listed(step s, int p, int k) {
  //@ assert always_patch: ValidPatch(s.m->patches + p, s.m->patch_cells, s.m->cell_count);
  const int cell = s.m->patch_cells[k];
  const double tension = patch_tension(s, p), work = tension * growth(s, cell);
  /*@ loop invariant 0 <= t <= s.m->cell_count;
      loop invariant work:
        ListedWork(s, p, k + 1, t) == ListedWork(s, p, k, t) + (cell < t ? work : 0);
      loop assigns t;
      loop variant s.m->cell_count - t;
  */
  for (int t = 0; t < s.m->cell_count; t++) {
    const double before = listed_tension(s, t, p, k), after = listed_tension(s, t, p, k + 1);
    if (t == cell)
      lemma_distribute(after, before, tension, growth(s, t));
  }
}

/* `from` and `to` are the volumes that the patch's cells have gained. */
/*@ requires signs:   2 <= dimension <= 3 && volume > 0;
    requires tension: tension == MeanTension(dimension, bulk, DilationOf(dimension, volume, from),
                                             DilationOf(dimension, volume, to));
    terminates \true;
    assigns \nothing;
    ensures stored: tension * to - tension * from
                    == HalfSquare(bulk * volume, DilationOf(dimension, volume, to))
                       - HalfSquare(bulk * volume, DilationOf(dimension, volume, from));
*/
static void lemma_stored(int dimension, double bulk, double volume, double tension, double from,
                         double to) {}

/*@ requires sums: from1 == from0 + gained0 && to1 == to0 + gained1 && growth == gained1 - gained0;
    terminates \true;
    assigns \nothing;
    ensures work:
      tension * to1 - tension * from1 == tension * to0 - tension * from0 + tension * growth;
*/
static void lemma_swell(double tension, double from0, double to0, double from1, double to1,
                        double gained0, double gained1, double growth) {}

/*@ requires ValidStep(s) && 0 <= p < s.m->patch_count;
    requires physics: ValidPhysics(s.m);
    terminates \true;
    assigns \nothing;
    ensures work: ListedWork(s, p, s.m->patches[p].end, s.m->cell_count)
                  == PatchEnergy(s.m, s.x1, p) - PatchEnergy(s.m, s.x0, p);
*/
static void lemma_listed(step s, int p) {
  const thud_patch patch = s.m->patches[p];
  const int dimension = s.m->dimension, first = patch.first, end = patch.end;
  const int *const cells = s.m->patch_cells;
  //@ assert always_patch: ValidPatch(s.m->patches + p, s.m->patch_cells, s.m->cell_count);
  /*@ loop invariant 0 <= t <= s.m->cell_count;
      loop invariant none: ListedWork(s, p, first, t) == 0;
      loop assigns t;
      loop variant s.m->cell_count - t;
  */
  for (int t = 0; t < s.m->cell_count; t++) {
  }
  const double tension = patch_tension(s, p);
  double from = 0.0, to = 0.0;
  /*@ loop invariant first <= k <= end;
      loop invariant sums:
        from == Swelling(s.m, s.x0, first, k) && to == Swelling(s.m, s.x1, first, k);
      loop invariant work: ListedWork(s, p, k, s.m->cell_count) == tension * to - tension * from;
      loop assigns k, from, to;
      loop variant end - k;
  */
  for (int k = first; k < end; k++) {
    const int cell = cells[k];
    const double gained0 = thud_cell_swelling(s.m, s.x0, cell);
    const double gained1 = thud_cell_swelling(s.m, s.x1, cell);
    lemma_swell(tension, from, to, from + gained0, to + gained1, gained0, gained1, growth(s, cell));
    lemma_next_listed(s, p, k);
    from += gained0;
    to += gained1;
  }
  lemma_stored(dimension, patch.bulk, patch.volume, tension, from, to);
}

/*@ requires ValidStep(s) && 0 <= p < s.m->patch_count;
    requires physics: ValidPhysics(s.m);
    terminates \true;
    assigns \nothing;
    ensures work: TensionWork(s, p + 1, s.m->cell_count) == TensionWork(s, p, s.m->cell_count)
                  + PatchEnergy(s.m, s.x1, p) - PatchEnergy(s.m, s.x0, p);
*/
static void lemma_next_patch(step s, int p) {
  /*@ loop invariant 0 <= t <= s.m->cell_count;
      loop invariant work: TensionWork(s, p + 1, t)
                           == TensionWork(s, p, t) + ListedWork(s, p, s.m->patches[p].end, t);
      loop assigns t;
      loop variant s.m->cell_count - t;
  */
  for (int t = 0; t < s.m->cell_count; t++) {
  }
  lemma_listed(s, p);
}

/*@ requires ValidStep(s);
    requires physics: ValidPhysics(s.m);
    terminates \true;
    assigns \nothing;
    ensures work: \let n = s.m->patch_count;
      TensionWork(s, n, s.m->cell_count) == InPatches(s.m, s.x1, n) - InPatches(s.m, s.x0, n);
*/
static void patch_work(step s) {
  /*@ loop invariant 0 <= t <= s.m->cell_count;
      loop invariant none: TensionWork(s, 0, t) == 0;
      loop assigns t;
      loop variant s.m->cell_count - t;
  */
  for (int t = 0; t < s.m->cell_count; t++) {
  }
  /*@ loop invariant 0 <= p <= s.m->patch_count;
      loop invariant work:
        TensionWork(s, p, s.m->cell_count) == InPatches(s.m, s.x1, p) - InPatches(s.m, s.x0, p);
      loop assigns p;
      loop variant s.m->patch_count - p;
  */
  for (int p = 0; p < s.m->patch_count; p++)
    lemma_next_patch(s, p);
}

#endif
