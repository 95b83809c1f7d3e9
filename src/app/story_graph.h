// Where each option of a game leads, whatever it requires.
#pragma once

#include "image/image.h"

// clang-format off
#define NODE_KINDS(X) \
    X(LOCATION, "location") X(LEVEL, "level") X(ENDING, "ending") X(CONVERSATION, "conversation") \
    X(CHOICE, "choice") X(TRIGGER, "trigger") X(PREVIOUS, "previous") X(START, "start")
// clang-format on

typedef enum NodeKind {
#define X(kind, word) NODE_##kind,
    NODE_KINDS(X)
#undef X
} NodeKind;

typedef struct StoryNode {
    NodeKind kind;
    uint32_t index; // of the location, ending, choice or trigger; otherwise NONE
    const char *name;
    bool wins;
    uint32_t site;
} StoryNode;

typedef struct StoryEdge {
    uint32_t from, to; // nodes; the same for an option that stays
    uint32_t option;   // NONE for the start, and for what a trigger does
    const char *label;
    uint32_t site;
} StoryEdge;

typedef struct StoryGraph {
    LIST(StoryNode) nodes;
    LIST(StoryEdge) edges;
} StoryGraph;

StoryGraph build_story_graph(Arena *arena, const Image *image);
