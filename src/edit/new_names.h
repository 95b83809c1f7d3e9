// Names that a form is about to bring into the game: those that can't be, and those that look like
// a slip of the fingers.
#pragma once

#include "edit/rename.h"

// Whether the engine and the syntax of results let a thing of that kind be called so.
bool qs_may_be_called(Drafts *drafts, NameKind kind, const char *name);

// The same, and that nothing has the name which could be mistaken for the new thing.
bool qs_may_define(Drafts *drafts, qs_Build *build, NameKind kind, const char *name);

// Another name of that kind which this one misspells or only begins, or NULL.
const char *qs_name_likely_meant(Arena *arena, const qs_Build *build, NameKind kind,
                                 const char *name);

// Whether only one object has the name, and something refers to it by that. The build must be one
// that keeps its references.
bool qs_object_name_is_needed(qs_Build *build, const char *name);
