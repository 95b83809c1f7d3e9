// Tells a file that no decoder would show as a picture, without decoding it.
#pragma once

#include "base/text.h"

// What is wrong, such as "it is cut short", or NULL if nothing is seen to be. Unless `is_whole`,
// the bytes are only the start of the file.
const char *qs_picture_fault(Slice bytes, bool is_whole);
