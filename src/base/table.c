#include "base/table.h"

#include "base/hash.h"

static TableEntry *find_entry(const Table *table, Slice key) {
    uint32_t mask = table->capacity - 1;
    for (uint32_t at = (uint32_t)qs_hash_bytes(0, key) & mask;; at = (at + 1) & mask) {
        TableEntry *entry = &table->entries[at];
        if (!entry->key || slice_equals((Slice){entry->key, entry->length}, key)) {
            return entry;
        }
    }
}

static void grow(Table *table, Arena *arena) {
    Table grown = {.count = table->count, .capacity = MAX(table->capacity * 2, 16)};
    grown.entries = ARENA_ARRAY(arena, TableEntry, grown.capacity);
    for (uint32_t i = 0; i < table->capacity; i++) {
        TableEntry entry = table->entries[i];
        if (entry.key) {
            *find_entry(&grown, (Slice){entry.key, entry.length}) = entry;
        }
    }
    qs_release(&arena->allocator, table->entries, table->capacity * sizeof(TableEntry));
    *table = grown;
}

uint32_t qs_table_get(const Table *table, Slice key) {
    const TableEntry *entry = table->count > 0 ? find_entry(table, key) : NULL;
    return entry && entry->key ? entry->value : NONE;
}

uint32_t *qs_table_slot(Table *table, Arena *arena, Slice key) {
    if (table->count >= table->capacity / 2) {
        grow(table, arena);
    }
    TableEntry *entry = find_entry(table, key);
    if (!entry->key) {
        *entry = (TableEntry){qs_copy_text(arena, key), (uint32_t)key.length, NONE};
        table->count++;
    }
    return &entry->value;
}
