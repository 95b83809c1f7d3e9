// Follows imports. No rows are copied here, so that a game past a limit is refused quickly.
#include "compiler/scripts/scripts.h"

static const ScriptFile *read_file(Builder *builder, Span path) {
    ScriptsDraft *draft = builder->scripts_draft;
    const Source *source = qs_project_read(
        &builder->project, qs_copy_text(builder->arena, path.text), place_of(builder, path));
    if (!source) {
        draft->is_incomplete = true;
        return NULL;
    }
    uint32_t *index = qs_table_slot(&draft->files_by_start, builder->arena, KEY_OF(source->start));
    if (*index == NONE) {
        *index = draft->files.count;
        ARENA_PUSH(builder->arena, draft->files, ARENA_NEW(builder->arena, ScriptFile));
        qs_read_rows(&builder->project, source, draft->files.items[*index]);
        qs_list_parameters(builder, draft->files.items[*index]);
    }
    return draft->files.items[*index];
}

static bool is_import(BlockText text) {
    return qs_find_outside(
               (Slice){qs_trim(text).data, MIN(qs_trim(text).length, strlen("import   "))},
               slice_of("import")) == 0;
}

bool qs_is_import_row(const ScriptFile *file, uint32_t row) {
    Range blocks = file->rows.items[row].blocks;
    return blocks.count == 1 && is_import(file->blocks.items[blocks.first]);
}

static void append_chain(Buffer *chain, const Copy *copy, const ScriptFile *from) {
    if (copy->file != from) {
        append_chain(chain, copy->importer, from);
    }
    qs_append_format(chain, "%s -> ", copy->file->source->path);
}

static bool closes_cycle(Builder *builder, const Copy *copy, Place place) {
    for (const Copy *above = copy->importer; above; above = above->importer) {
        if (above->file == copy->file) {
            Buffer chain = {.allocator = &builder->arena->allocator};
            append_chain(&chain, copy->importer, copy->file);
            qs_report(&builder->project, CODE_CYCLE, place,
                      "these imports go round in a cycle: %s%s", qs_buffer_text(&chain),
                      copy->file->source->path);
            return true;
        }
    }
    return false;
}

static bool is_repeat(Builder *builder, const Copy *copy) {
    const char *key =
        qs_format(builder->arena, "%u %u %s", copy->scope, copy->file->source->start, copy->prefix);
    uint32_t *seen =
        qs_table_slot(&builder->scripts_draft->plain_imports, builder->arena, slice_of(key));
    bool was_seen = *seen != NONE;
    *seen = 0;
    return was_seen;
}

static Copy *expand(Builder *builder, Copy *copy, bool is_plain, Place place);

static Copy *import_row(Builder *builder, const Copy *importer, uint32_t row) {
    ScriptsDraft *draft = builder->scripts_draft;
    if (!qs_read_row(builder, importer, row)) {
        return NULL;
    }
    Block block = draft->blocks.items[0];
    Copy *copy = ARENA_NEW(builder->arena, Copy);
    *copy = (Copy){.file = read_file(builder, slot_name(builder, &block, 0)),
                   .importer = importer,
                   .prefix = importer->prefix,
                   .scope = importer->scope,
                   .depth = importer->depth + 1};
    if (block.slots[1].text.data) {
        copy->prefix = qs_format(builder->arena, "%s%.*s.", importer->prefix,
                                 SLICE_ARGS(slot_name(builder, &block, 1).text));
    }
    if (block.slots[2].text.data) {
        qs_read_arguments(builder, block.slots[2], copy);
    }
    return expand(builder, copy, !block.slots[1].text.data && !block.slots[2].text.data,
                  block.place);
}

static Copy *expand(Builder *builder, Copy *copy, bool is_plain, Place place) {
    ScriptsDraft *draft = builder->scripts_draft;
    if (!copy->file || closes_cycle(builder, copy, place) ||
        (is_plain && is_repeat(builder, copy))) {
        return NULL;
    }
    draft->import_count += copy->depth > 0;
    if (copy->depth > MAX_INCLUDE_DEPTH || draft->import_count > MAX_IMPORTS) {
        qs_report(&builder->project, CODE_LIMIT, place,
                  copy->depth > MAX_INCLUDE_DEPTH
                      ? "imports nest past the limit of 32 deep"
                      : "the game passes the limit of 100,000 import expansions");
        draft->is_incomplete = draft->is_past_limit = true;
    }
    qs_count_expansion(builder, copy->file->source->text.length + strlen(copy->prefix), place);
    for (uint32_t row = 0; row < copy->file->rows.count && !draft->is_past_limit; row++) {
        if (qs_is_import_row(copy->file, row)) {
            Copy *imported = import_row(builder, copy, row);
            ARENA_PUSH(builder->arena, copy->imports, imported);
        }
    }
    return copy;
}

void qs_add_script(Builder *builder, const Json *path, uint32_t scope) {
    Copy *copy = ARENA_NEW(builder->arena, Copy);
    *copy = (Copy){.file = read_file(builder, qs_as_text(&builder->project, path)),
                   .prefix = "",
                   .scope = scope};
    if (!builder->scripts_draft->is_past_limit && expand(builder, copy, true, path->place)) {
        ARENA_PUSH(builder->arena, builder->scripts_draft->roots, copy);
    }
}
