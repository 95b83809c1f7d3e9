// Says what a filter picks, for designers who haven't learnt its signs.
#pragma once

#include "image/image.h"

// Such as "everything that is a Man or a Woman, and is not Bart". The query has no error.
const char *qs_filter_in_words(Arena *arena, const Image *image, const qs_Query *filter);
