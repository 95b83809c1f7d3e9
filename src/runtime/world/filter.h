// Picks objects of the current level. Outside a level, nothing matches.
#pragma once

#include "runtime/state.h"

typedef struct Search {
    qs_Play *play;
    const Program *program;
    const Cast *cast;
} Search;

// ---- filter_bits.c: all objects at once ----

// A bit for each slot, valid until the next filter is run. NULL if there is no world, or no memory.
const uint64_t *qs_filter_bits(const Search *search, uint32_t filter_index);

// The values that a FILTER_COMPARE accepts or, for IS_NOT_EQUAL, rejects.
void qs_filter_bounds(const Search *search, const Filter *filter, Number *low, Number *high);

// The slot of Self, Other or It, as the filter's kind says, or NONE.
uint32_t qs_filter_cast_slot(const Search *search, const Filter *filter);

// ---- filter.c ----

// `filter` may be NONE, which matches anything, even no object.
bool qs_filter_matches(const Search *search, uint32_t filter, qs_ObjectId id);

// False only if the object can't match, whatever the cast and the dice.
bool qs_filter_may_match(const Search *search, uint32_t filter, uint32_t slot);

// The slot, or NONE.
uint32_t qs_filter_first(const Search *search, uint32_t filter);

uint32_t qs_filter_count(const Search *search, uint32_t filter);

// Adds the matches to the end of the list, in order.
void qs_filter_ids(const Search *search, uint32_t filter, IndexList *ids);

Number qs_filter_sum(const Search *search, uint32_t filter, uint32_t field);

// Of the first match. Without one, or without the variable, it is 0 or the empty text.
Number qs_filter_field(const Search *search, uint32_t filter, uint32_t field);

// Between the first matches; 0 if either has none.
Number qs_filter_distance(const Search *search, uint32_t from, uint32_t to);
