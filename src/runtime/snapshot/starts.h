// Lets a play that is carried into an edited game follow the edit.
#pragma once

#include "runtime/state.h"

// qs_play_load, for a snapshot of a play of `before`.
qs_Status qs_load_after_edit(qs_Play *play, const qs_Token *tokens, size_t count,
                             const Image *before);
