// A hash table from bytes to an index, living in an arena that can't fail.
#pragma once

#include "base/text.h"

typedef struct TableEntry {
    const char *key;
    uint32_t length;
    uint32_t value;
} TableEntry;

// A zeroed table is empty.
typedef struct Table {
    TableEntry *entries;
    uint32_t count;
    uint32_t capacity;
} Table;

// NONE if absent.
uint32_t qs_table_get(const Table *table, Slice key);

// The key's value, which is NONE if the key is new. The key is copied. The pointer is valid until
// the next key is added.
uint32_t *qs_table_slot(Table *table, Arena *arena, Slice key);

// A variable's own bytes, as a key.
#define KEY_OF(variable) ((Slice){(const char *)&(variable), sizeof(variable)})
