// The program's profiles, or its note, as the view's store.
#pragma once

#include "app/saves/saves.h"
#include "view/view.h"

// It works in the saves' scratch arena.
ViewStore view_store(Saves *saves);
