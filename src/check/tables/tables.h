// The engines for large games. They take the model's trees as tables of guards and effects, so what
// a move does is still known only to the runtime.
#pragma once

#include "check/model/model.h"

// Runs ENGINE_REDUCED or ENGINE_BDD. The evidence is then complete, or the checker has a stop or a
// gap, and another engine can be tried on the same model.
void qs_search_tables(Model *model, Engine engine);
