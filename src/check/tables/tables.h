// The engines for large stories. They take only tables of guards and effects, so the meaning of
// triggers exists once, in the runtime.
#pragma once

#include "check/checker.h"

// Runs ENGINE_REDUCED or ENGINE_BDD in a child process. The evidence is then complete, or there is
// none and the checker has a stop or a gap.
void qs_search_tables(Checker *checker, Engine engine);
