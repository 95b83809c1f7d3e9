// XML as a tree that remembers where each element and attribute stood.
#pragma once

#include "compiler/read/json.h"

typedef struct Element Element;
struct Element {
    const char *name;
    Json attributes; // a dictionary of texts, with the element's place
    Buffer text;     // what stands before its first child
    Element *first;
    Element *next;
};

// NULL after reporting why not.
Element *qs_xml_parse(Project *project, const Source *source);
