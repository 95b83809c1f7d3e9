// Text that shows values.
#include "compiler/code/code.h"

// Pieces gather here first, since an expression in one text may hold another text.
typedef struct Template {
    Builder *builder;
    LIST(TextPiece) pieces;
    uint32_t bypass; // the jump over the pieces' code, or NONE
} Template;

static Text finish(Template *template, Slice last) {
    Builder *builder = template->builder;
    StringRef literal = qs_add_string(builder, last);
    qs_land(builder, template->bypass);
    if (template->pieces.count == 0) {
        return literal;
    }
    Text text = TEXT_TEMPLATE | builder->pieces.count;
    for (uint32_t i = 0; i < template->pieces.count; i++) {
        ADD(builder, pieces, template->pieces.items[i]);
    }
    ADD(builder, pieces, (TextPiece){literal, NONE, NONE});
    return text;
}

static void add_piece(Template *template, Slice literal, uint32_t expression, uint32_t button) {
    ARENA_PUSH(template->builder->arena, template->pieces,
               (TextPiece){qs_add_string(template->builder, literal), expression, button});
}

// Trigger code may be under way, and must step over the pieces'.
static uint32_t begin_code(Template *template) {
    if (template->bypass == NONE) {
        template->bypass = qs_emit(template->builder, OP_JUMP, NONE, 0, 0);
    }
    return next_address(template->builder);
}

static uint32_t add_expression(Template *template, Scanner *scanner) {
    uint32_t address = begin_code(template);
    qs_emit(template->builder, OP_RETURN, 0, qs_parse_whole(scanner, TYPE_MIXED, "").slot, 0);
    return address;
}

// The name in `button(NAME)`, or NULL text.
static Span button_name(Builder *builder, Span code) {
    Scanner scanner = qs_scan(builder, trimmed(code), CODE_EXPRESSION_SYNTAX);
    bool is_call = qs_take_keyword(&scanner, "button") && qs_take_sign(&scanner, "(");
    Span name = is_call ? qs_take_bracketed_name(&scanner) : (Span){0};
    return qs_take_sign(&scanner, ")") && qs_peek(&scanner) == '\0' ? name : (Span){0};
}

uint32_t qs_resolve_button(Builder *builder, Span name) {
    uint32_t button = qs_button_named(name.text);
    if (button == NONE) {
        Buffer all = {.allocator = &builder->arena->allocator};
        for (Button known = 0; known < BUTTON_COUNT; known++) {
            qs_append_format(&all, " %s", qs_button_name(known));
        }
        REPORT(builder, CODE_UNKNOWN_NAME, name,
               "there is no button called '%.*s'; the buttons are:%s", SLICE_ARGS(name.text),
               qs_buffer_text(&all));
    }
    return button;
}

Text qs_compile_prose(Builder *builder, Span text) {
    Template template = {builder, .bypass = NONE};
    const char *literal = text.text.data;
    const char *end = slice_end(text.text);
    for (const char *at = literal; at < end && (at = memchr(at, '{', (size_t)(end - at))); at++) {
        size_t length = qs_braced_length(slice_between(at, end));
        if (length == 0) {
            continue;
        }
        Span inside = span_part(text, (Slice){at + 1, length - 2});
        uint32_t variable = qs_refer(builder, NAME_VARIABLE, inside);
        Span name = button_name(builder, inside);
        uint32_t button = name.text.data ? qs_button_named(name.text) : NONE;
        if (variable != NONE) {
            begin_code(&template);
            add_piece(&template, slice_between(literal, at),
                      qs_emit(builder, OP_RETURN, 0, variable, 0), NONE);
        } else if (button != NONE) {
            add_piece(&template, slice_between(literal, at), NONE, button);
        }
        literal = variable != NONE || button != NONE ? at + length : literal;
    }
    return finish(&template, slice_between(literal, end));
}

static void add_braced(Template *template, Scanner *outer, Slice literal, Span code) {
    Builder *builder = template->builder;
    Span button = button_name(builder, code);
    uint32_t variable = qs_refer(builder, NAME_VARIABLE, code);
    if (button.text.data) {
        add_piece(template, literal, NONE, qs_resolve_button(builder, button));
    } else if (variable != NONE) {
        begin_code(template);
        add_piece(template, literal, qs_emit(builder, OP_RETURN, 0, variable, 0), NONE);
    } else {
        Scanner scanner = qs_scan(builder, code, CODE_EXPRESSION_SYNTAX);
        scanner.depth = outer->depth;
        scanner.next_temp = outer->next_temp;
        scanner.only_tested = outer->only_tested;
        add_piece(template, literal, add_expression(template, &scanner), NONE);
        outer->rolls |= scanner.rolls;
    }
}

Text qs_compile_quoted(Scanner *scanner, Span text) {
    Builder *builder = scanner->builder;
    Template template = {builder, .bypass = NONE};
    const char *literal = text.text.data;
    const char *end = slice_end(text.text);
    for (const char *at = literal; at < end;) {
        size_t length = *at == '{' ? qs_braced_length(slice_between(at, end)) : 0;
        if (length > 0) {
            Slice before = qs_unescaped(builder, span_part(text, slice_between(literal, at))).text;
            add_braced(&template, scanner, before,
                       qs_unescaped(builder, span_part(text, (Slice){at + 1, length - 2})));
            literal = at + length;
        }
        at += *at == '\\' && at + 1 < end ? 2 : MAX(length, 1);
    }
    return finish(&template,
                  qs_unescaped(builder, span_part(text, slice_between(literal, end))).text);
}

Text qs_compile_explanation(Builder *builder, Slice block, const Span *readings, size_t count) {
    enum { MOST_READINGS = 12 };
    Template template = {builder, .bypass = NONE};
    for (size_t i = 0; i < MIN(count, MOST_READINGS); i++) {
        size_t first = 0;
        while (!slice_equals(readings[first].text, readings[i].text)) {
            first++;
        }
        if (first == i) {
            const char *lead =
                i == 0 ? qs_format(builder->arena, "%.*s, where", SLICE_ARGS(block)) : " and";
            Scanner scanner = qs_scan(builder, readings[i], CODE_EXPRESSION_SYNTAX);
            add_piece(&template,
                      slice_of(qs_format(builder->arena, "%s %.*s is ", lead,
                                         SLICE_ARGS(readings[i].text))),
                      add_expression(&template, &scanner), NONE);
        }
    }
    return finish(&template, count == 0 ? block : slice_of(""));
}
