// A game's shelf, as the store that profiles and settings are kept in.
#pragma once

#include "app/saves/shelf.h"
#include "saves/store.h"

// Its context is the shelf, which must stay where it is.
Store disk_store(Shelf *shelf);
