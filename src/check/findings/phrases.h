// English for names and lists. The texts are in the checker's arena.
#pragma once

#include "check/model/model.h"

// Such as "makes", "'Gate'" and " solid".
typedef struct Phrase {
    const char *verb, *object, *rest;
} Phrase;

typedef LIST(Phrase) Phrases;

const char *qs_quoted(const Model *model, const char *name);
// A word for the objects of that kind.
const char *qs_kind_title(const Model *model, uint32_t kind);
// "the trigger at main.blox:3", with its name if it has one.
const char *qs_trigger_phrase(const Model *model, uint32_t trigger);

// "a, b and c", where `joint` is " and ". A long list is cut short, and repeats are counted.
const char *qs_list_of(const Model *model, const TextList *texts, const char *joint);
// Phrases that differ only in their object become one: "makes 'A' and 'B' solid, and sets 'C'".
const char *qs_clause_of(const Model *model, const Phrases *phrases);
