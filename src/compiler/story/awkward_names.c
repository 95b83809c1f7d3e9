// Names that may be defined, but that a result can't spell or would take for something else.
#include "compiler/story/story.h"

static const char *fault_of(NameKind kind, const char *name) {
    if (strchr(name, '~')) {
        return "a result can't name it, since '~' ends a section there";
    }
    if (kind != NAME_ITEM) {
        return qs_is_word(slice_of(name), "Previous")
                   ? "a result that goes to 'Previous' now comes here, instead of going back"
                   : NULL;
    }
    if (strchr(name, ',')) {
        return "a result would take it for several items, since commas part them there";
    }
    return name[0] == '/' ? "a result can't give it, since '/' takes an item away there" : NULL;
}

void qs_warn_of_awkward_names(Builder *builder) {
    static const NameKind kinds[] = {NAME_LOCATION, NAME_ENDING, NAME_CONVERSATION, NAME_ITEM};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        for (uint32_t i = 0; i < qs_name_count(builder, kinds[k]); i++) {
            const Symbol *symbol = symbol_of(builder, kinds[k], i);
            const char *fault = symbol->is_defined ? fault_of(kinds[k], symbol->spelling) : NULL;
            if (fault) {
                qs_report(&builder->project, CODE_AWKWARD_NAME, symbol->place,
                          "the %s '%s' needs another name: %s", qs_name_noun(kinds[k]),
                          symbol->spelling, fault);
            }
        }
    }
}
