/* Finds the patches of a mesh: for each vertex, and each solid with a shared pressure that has a
   corner there, the cells of that solid around it. */
#ifndef THUD_MODEL_PATCHES_H
#define THUD_MODEL_PATCHES_H

#include "base/pool.h"
#include "core/body/model.h"

/* Sets the input's patches from its cells and solids. The pool says whether memory ran out. */
void thud_find_patches(thud_model_input *input, thud_pool *pool);

#endif
