// What play scripts may know of a query, beyond compiler.h.
#pragma once

#include "compiler/builder.h"

// qs_query_compile for a PLACE. If that is a filter, so is the query.
qs_Query *qs_query_compile_spot(const qs_Game *game, const char *text, Spot *spot);
