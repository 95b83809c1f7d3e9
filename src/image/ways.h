// How the game's own results lead the player to a place.
#pragma once

#include "image/image.h"

// For tools that put the player there. It names an area only if every such result does, since the
// level's own start may then be somewhere that no player ever stands.
Destination qs_way_into(const Image *image, uint32_t location);
