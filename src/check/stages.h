// Chooses the model and the engines.
#pragma once

#include "check/model/model.h"

// Leaves the checker with the evidence, the stop and the gap of the last search, and gives the
// model that they are about.
Model *qs_search_in_stages(Checker *checker);
