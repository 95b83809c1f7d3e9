// Binds snapshots to JSON text.
#include "compiler/read/json.h"
#include "runtime/output.h"

#include <yajl/yajl_gen.h>

typedef struct JsonSaver {
    yajl_gen generator;
    uint64_t is_object; // a stack of bits, for the open containers
} JsonSaver;

static void append_json(void *context, const char *text, size_t length) {
    qs_append(context, (Slice){text, length});
}

static void write_string(yajl_gen generator, const char *text) {
    yajl_gen_string(generator, (const unsigned char *)text, strlen(text));
}

static void write_token(void *context, const qs_Token *token) {
    JsonSaver *saver = context;
    if (token->key) {
        write_string(saver->generator, token->key);
    }
    if (token->kind == QS_TOKEN_TEXT) {
        write_string(saver->generator, token->text);
    } else if (token->kind == QS_TOKEN_NUMBER) {
        NumberText number = qs_number_text(token->number);
        yajl_gen_number(saver->generator, number.text, strlen(number.text));
    } else if (token->kind == QS_TOKEN_END) {
        (saver->is_object & 1 ? yajl_gen_map_close : yajl_gen_array_close)(saver->generator);
        saver->is_object >>= 1;
    } else {
        saver->is_object = saver->is_object << 1 | (token->kind == QS_TOKEN_OBJECT);
        (saver->is_object & 1 ? yajl_gen_map_open : yajl_gen_array_open)(saver->generator);
    }
}

qs_Status qs_play_save_json(qs_Play *play, const char **json) {
    JsonSaver saver = {play->out_of_memory ? NULL : yajl_gen_alloc(NULL), 0};
    *json = "";
    if (!saver.generator) {
        return QS_OUT_OF_MEMORY;
    }
    Buffer *buffer = begin_json(play);
    yajl_gen_config(saver.generator, yajl_gen_print_callback, append_json, buffer);
    qs_play_save(play, write_token, &saver);
    yajl_gen_free(saver.generator);
    const char *text = qs_buffer_text(buffer);
    qs_Status status = play_status(play);
    *json = status == QS_OK ? text : "";
    play->out_of_memory = false; // the state itself is whole
    return status;
}

typedef struct JsonLoader {
    Project project;
    TokenList tokens;
    const qs_Diagnostic *fault;
} JsonLoader;

// False when out of memory.
static bool try_to_read(JsonLoader *loader, Slice text) {
    if (setjmp(loader->project.out_of_memory)) {
        return false;
    }
    const Source *source = qs_project_add(&loader->project, "save", text);
    const Json *root = source ? qs_json_parse(&loader->project, source) : NULL;
    size_t count;
    const qs_Diagnostic *diagnostics = qs_project_diagnostics(&loader->project, &count);
    loader->fault = count > 0 ? diagnostics : NULL;
    if (root) {
        qs_list_tokens(&loader->project.arena, &loader->tokens, root);
    }
    return true;
}

qs_Status qs_play_load_json(qs_Play *play, const char *json, size_t size) {
    JsonLoader loader = {0};
    qs_project_init(&loader.project, play->host_allocator);
    qs_Status status = try_to_read(&loader, (Slice){json, size}) ? QS_INVALID : QS_OUT_OF_MEMORY;
    if (status == QS_INVALID && !loader.fault) {
        status = qs_play_load(play, loader.tokens.items, loader.tokens.count);
    } else {
        bool was_out_of_memory = play->out_of_memory;
        qs_complain(play, CODE_BAD_SAVE, 0, "this save can't be loaded: %s",
                    loader.fault ? loader.fault->text : "out of memory");
        play->out_of_memory = was_out_of_memory;
    }
    qs_arena_release(&loader.project.arena);
    return status;
}
