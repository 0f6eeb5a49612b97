/* The arithmetic of small vectors and matrices that the solver needs beyond the core's. */
#ifndef THUD_BASE_VECTOR_H
#define THUD_BASE_VECTOR_H

#include "core/algebra.h"

/* Marks a hot loop. On x86-64 it is compiled a second time for AVX2, and the loader picks what the
   machine has. Nothing is contracted or reordered, so both give the same bits. Only for static
   functions: GCC would export any other from the shared library. */
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__)
#define THUD_HOT __attribute__((flatten, target_clones("avx2", "default")))
#else
#define THUD_HOT __attribute__((flatten))
#endif

/* Two doubles in one SIMD register: a thud_vec2, or a row of a block. */
typedef double pair
    __attribute__((vector_size(sizeof(thud_vec2)), aligned(sizeof(double)), may_alias));

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double smaller(double a, double b) {
  return a < b ? a : b;
}

static inline double larger(double a, double b) {
  return a > b ? a : b;
}

static inline double vec_dot(thud_vec2 a, thud_vec2 b) {
  return a.x * b.x + a.y * b.y;
}

static inline thud_vec2 vec_scale(double s, thud_vec2 a) {
  return (thud_vec2){s * a.x, s * a.y};
}

/* a + s b */
static inline thud_vec2 vec_add(thud_vec2 a, double s, thud_vec2 b) {
  return (thud_vec2){a.x + s * b.x, a.y + s * b.y};
}

static inline thud_mat2 mat_scale(double s, thud_mat2 a) {
  return (thud_mat2){s * a.xx, s * a.xy, s * a.yx, s * a.yy};
}

/* a + s b */
static inline thud_mat2 mat_add(thud_mat2 a, double s, thud_mat2 b) {
  return (thud_mat2){a.xx + s * b.xx, a.xy + s * b.xy, a.yx + s * b.yx, a.yy + s * b.yy};
}

static inline double mat_contract(thud_mat2 a, thud_mat2 b) {
  return a.xx * b.xx + a.xy * b.xy + a.yx * b.yx + a.yy * b.yy;
}

static inline thud_mat2 mat_transpose(thud_mat2 a) {
  return (thud_mat2){a.xx, a.yx, a.xy, a.yy};
}

static inline thud_vec2 mat_apply(thud_mat2 a, thud_vec2 v) {
  return (thud_vec2){a.xx * v.x + a.xy * v.y, a.yx * v.x + a.yy * v.y};
}

static inline thud_mat2 mat_multiply(thud_mat2 a, thud_mat2 b) {
  return (thud_mat2){a.xx * b.xx + a.xy * b.yx, a.xx * b.xy + a.xy * b.yy,
                     a.yx * b.xx + a.yy * b.yx, a.yx * b.xy + a.yy * b.yy};
}

#endif
