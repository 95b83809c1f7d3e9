// expat can't allocate from the arena, so nothing may jump out while it runs. For that time the
// arena returns NULL instead, and the jump comes once the parser is freed.
#include "compiler/maps/xml.h"

#include "base/limits.h"

#include <expat.h>

typedef enum Stop { STOP_NONE, STOP_NO_MEMORY, STOP_TOO_DEEP, STOP_DECLARATIONS } Stop;

typedef struct Parser {
    XML_Parser expat;
    Arena *arena;
    const Source *source;
    const char *start;
    Element *root;
    Element *open[MAX_JSON_DEPTH];
    Element **tails[MAX_JSON_DEPTH + 1];
    uint32_t depth;
    Stop stop;
    Place stop_place;
} Parser;

static const char *position(const Parser *parser) {
    return parser->start + MAX(XML_GetCurrentByteIndex(parser->expat), 0);
}

static void stop(Parser *parser, Stop reason) {
    if (!parser->stop) {
        parser->stop = reason;
        parser->stop_place = place_in(parser->source, position(parser));
        XML_StopParser(parser->expat, XML_FALSE);
    }
}

static void *allocate(Parser *parser, size_t size) {
    void *piece = qs_arena_allocate(parser->arena, size);
    if (!piece) {
        stop(parser, STOP_NO_MEMORY);
    }
    return piece;
}

static const char *copy(Parser *parser, const char *text) {
    size_t size = strlen(text) + 1;
    char *piece = allocate(parser, size);
    return piece ? memcpy(piece, text, size) : "";
}

// expat gives attributes in their order, so the tag's quotes tell where each value is.
static void add_attributes(Parser *parser, Json *dictionary, const XML_Char **pairs) {
    const char *raw = position(parser);
    for (Json **tail = &dictionary->first; pairs[0] && (*tail = allocate(parser, sizeof(Json)));
         pairs += 2) {
        const char *quote = strpbrk(raw, "\"'");
        raw = strchr(quote + 1, *quote) + 1;
        Place place = place_in(parser->source, quote + 1);
        **tail = (Json){.kind = JSON_TEXT,
                        .length = (uint32_t)strlen(pairs[1]),
                        .place = place,
                        .key_place = place,
                        .key = copy(parser, pairs[0]),
                        .text = copy(parser, pairs[1])};
        tail = &(*tail)->next;
        dictionary->length++;
    }
}

static void on_open(void *context, const XML_Char *name, const XML_Char **pairs) {
    Parser *parser = context;
    if (parser->depth == MAX_JSON_DEPTH) {
        stop(parser, STOP_TOO_DEEP);
    }
    Element *element = parser->stop ? NULL : allocate(parser, sizeof *element);
    if (!element) {
        return;
    }
    *element = (Element){.name = copy(parser, name),
                         .attributes = {.kind = JSON_DICTIONARY,
                                        .place = place_in(parser->source, position(parser))},
                         .text = {.allocator = &parser->arena->allocator}};
    add_attributes(parser, &element->attributes, pairs);
    *parser->tails[parser->depth] = element;
    parser->tails[parser->depth] = &element->next;
    parser->open[parser->depth++] = element;
    parser->tails[parser->depth] = &element->first;
}

static void on_close(void *context, const XML_Char *name) {
    (void)name;
    Parser *parser = context;
    parser->depth -= !parser->stop;
}

static void on_text(void *context, const XML_Char *text, int length) {
    Parser *parser = context;
    Element *element = parser->stop ? NULL : parser->open[parser->depth - 1];
    if (element && !element->first) {
        uint32_t wanted = element->text.bytes.count + (uint32_t)length;
        qs_append(&element->text, (Slice){text, (size_t)length});
        if (element->text.bytes.count != wanted) {
            stop(parser, STOP_NO_MEMORY);
        }
    }
}

// Entities can make a few lines grow to any size, and no editor writes them.
static void on_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                       const XML_Char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations) {
        stop(context, STOP_DECLARATIONS);
    }
}

static enum XML_Error run_expat(Parser *parser) {
    parser->expat = XML_ParserCreate("UTF-8");
    if (!parser->expat) {
        return XML_ERROR_NO_MEMORY;
    }
    XML_SetUserData(parser->expat, parser);
    XML_SetElementHandler(parser->expat, on_open, on_close);
    XML_SetCharacterDataHandler(parser->expat, on_text);
    XML_SetStartDoctypeDeclHandler(parser->expat, on_doctype);
    XML_Parse(parser->expat, parser->start, (int)(slice_end(parser->source->text) - parser->start),
              XML_TRUE);
    enum XML_Error error = XML_GetErrorCode(parser->expat);
    if (!parser->stop) {
        parser->stop_place = place_in(parser->source, position(parser));
    }
    XML_ParserFree(parser->expat);
    return error;
}

Element *qs_xml_parse(Project *project, const Source *source) {
    Arena *arena = &project->arena;
    Parser parser = {.arena = arena, .source = source, .start = qs_trim(source->text).data};
    parser.tails[0] = &parser.root;
    void (*on_failure)(void *) = arena->on_failure;
    arena->on_failure = NULL;
    enum XML_Error error = run_expat(&parser);
    arena->on_failure = on_failure;

    if (parser.stop == STOP_NO_MEMORY || error == XML_ERROR_NO_MEMORY) {
        on_failure(arena->failure_context);
    } else if (parser.stop == STOP_TOO_DEEP) {
        qs_report(project, CODE_LIMIT, parser.stop_place,
                  "this XML nests deeper than the limit of %d", MAX_JSON_DEPTH);
    } else if (parser.stop == STOP_DECLARATIONS) {
        qs_report(project, CODE_BAD_MAP, parser.stop_place,
                  "a map may not declare XML entities, or anything else in its DOCTYPE");
    } else if (error == XML_ERROR_NO_ELEMENTS && parser.depth > 0) {
        qs_report(project, CODE_BAD_MAP, parser.open[parser.depth - 1]->attributes.place,
                  "the file ends before this <%s> is closed", parser.open[parser.depth - 1]->name);
    } else if (error) {
        qs_report(project, CODE_BAD_MAP, parser.stop_place, "this isn't well-formed XML: %s",
                  XML_ErrorString(error));
    }
    return error || parser.stop ? NULL : parser.root;
}
