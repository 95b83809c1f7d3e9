// Places in a game's files that its image has no site for.
#pragma once

#include "check/checker.h"

// Moves the finding to where a level's file puts that object.
void qs_point_at_placement(Checker *checker, Finding *finding, uint32_t placement);
