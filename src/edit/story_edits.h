// Edits of a story's results and versions, which take several edits of the JSON each.
#pragma once

#include "edit/json_edits.h"
#include "edit/results.h"

// A value of a file, whether or not it is there yet.
typedef struct Address {
    const char *file;
    const Step *path;
    uint32_t depth;
} Address;

// As the drafts have it now, or NULL. A string that holds a dictionary or a list gives that.
const Json *qs_json_at(Drafts *drafts, Address address);

bool qs_set_text_at(Drafts *drafts, Address address, const char *text);

// With `drops_blank`, a result that comes to say nothing is taken out.
bool qs_edit_result_at(Drafts *drafts, Address result, ResultEdit edit, bool drops_blank);

// Messages that a result can't hold go in the option's long form.
bool qs_set_option_messages(Drafts *drafts, Address option, Entries messages);

// Both refuse terms that another version of the location has.
bool qs_set_version_terms(Drafts *drafts, Address version, Entries terms);

// It starts with the description and the ways out of the version whose key is `model`.
bool qs_add_version(Drafts *drafts, Address location, const char *model, Entries terms);
