// What play scripts and tools may know of a query, beyond compiler.h.
#pragma once

#include "compiler/builder.h"

// qs_query_compile for a PLACE. If that is a filter, so is the query.
qs_Query *qs_query_compile_spot(const qs_Game *game, const char *text, Spot *spot);

// For its `references`: the names that the query uses, with its text as the only source.
const Builder *qs_query_builder(const qs_Query *query);
