// Tiled's XML files in the shape of its JSON files, so that one reader serves both. What differs:
// numbers and truths are text, and so is the `data` of a layer in CSV.
#pragma once

#include "compiler/read/json.h"

// A map, a tileset or a template. NULL after reporting why not.
const Json *qs_tmx_parse(Project *project, const Source *source);
