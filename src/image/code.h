// The bytecode of expressions and triggers, and the trees of filters.
//
// Instructions name slots in one array of values: the game's variables, then TEMP_SLOTS
// temporaries, then the constants. No temporary lives from one block to the next. An expression is
// an address whose code jumps only forward and ends in OP_RETURN.
#pragma once

#include "image/names.h"

// An expression keeps at most a few temporaries for each level that it nests.
enum { TEMP_SLOTS = 8 * MAX_NESTING };

// What the operands a and b are.
typedef enum Operand { NOTHING, SLOT, FACT, FILTER, FIELD, OTHER } Operand;

// clang-format off
#define OPERATIONS(X) \
    /* These put a value in the slot `to`. */ \
    X(CONSTANT, OTHER, OTHER)  /* the low and high halves */ \
    X(TEXT, OTHER, NOTHING)    /* a Text, made into a value */ \
    X(COPY, SLOT, NOTHING) \
    X(ADD, SLOT, SLOT) \
    X(SUBTRACT, SLOT, SLOT) \
    X(MULTIPLY, SLOT, SLOT) \
    X(DIVIDE, SLOT, SLOT) \
    X(MODULO, SLOT, SLOT) \
    X(NEGATE, SLOT, NOTHING) \
    X(MIN, SLOT, SLOT) \
    X(MAX, SLOT, SLOT) \
    X(ABS, SLOT, NOTHING) \
    X(FLOOR, SLOT, NOTHING) \
    X(ROUND, SLOT, NOTHING) \
    X(RANDOM, SLOT, SLOT) \
    X(NOT, SLOT, NOTHING) \
    X(TRUTH, SLOT, NOTHING) \
    X(EQUAL, SLOT, SLOT) \
    X(NOT_EQUAL, SLOT, SLOT) \
    X(LESS, SLOT, SLOT) \
    X(AT_MOST, SLOT, SLOT) \
    X(HAS, FACT, NOTHING) \
    X(LACKS, FACT, NOTHING) \
    X(AT, OTHER, NOTHING)      /* a location */ \
    X(CARRYING, OTHER, NOTHING) /* a craft item */ \
    X(PERCENT, NOTHING, NOTHING) \
    X(TIME, NOTHING, NOTHING) \
    X(COUNT, FILTER, NOTHING) \
    X(ANY, FILTER, NOTHING) \
    X(SUM, FILTER, FIELD) \
    X(FIELD, FILTER, FIELD) \
    X(DISTANCE, FILTER, FILTER) \
    /* These go to the address `to`. */ \
    X(JUMP, NOTHING, NOTHING) \
    X(JUMP_IF, SLOT, NOTHING) \
    X(JUMP_UNLESS, SLOT, NOTHING) \
    X(RETURN, SLOT, NOTHING) \
    /* The rest occur only in triggers. */ \
    X(END, NOTHING, NOTHING) \
    X(SAY, OTHER, FILTER)      /* a Text, and its speaker or NONE; `to` names one who is absent */ \
    X(RESULT, OTHER, NOTHING) \
    X(TALK, OTHER, NOTHING)    /* a choice */ \
    X(RUN, OTHER, NOTHING)     /* a trigger, as for the next three */ \
    X(START, OTHER, NOTHING) \
    X(ENABLE, OTHER, NOTHING) \
    X(DISABLE, OTHER, NOTHING) \
    X(WAIT, SLOT, NOTHING) \
    X(WAIT_UNTIL, OTHER, NOTHING) /* a watcher */ \
    X(EACH, FILTER, NOTHING)   /* opens a loop over the matches */ \
    X(NEXT, NOTHING, NOTHING)  /* sets It to the next match, or goes to `to` */ \
    X(UNWIND, OTHER, NOTHING)  /* closes so many of the open loops */ \
    X(SET_FIELD, SLOT, FIELD)  /* of It */ \
    X(SPAWN, OTHER, OTHER)     /* a class and a spot */ \
    X(REMOVE, FILTER, NOTHING) \
    X(TELEPORT, FILTER, OTHER) /* a spot */ \
    X(RESET, FILTER, NOTHING) \
    X(HURT, FILTER, SLOT) \
    X(KILL, FILTER, NOTHING) \
    X(DRESS, FILTER, OTHER)    /* an asset */ \
    X(GROUP, FILTER, OTHER)    /* a group, as for the next */ \
    X(UNGROUP, FILTER, OTHER) \
    X(MOVE, FILTER, OTHER)     /* a spot, as for the next */ \
    X(MOVE_AND_WAIT, FILTER, OTHER) \
    /* The targets, then who gets the order. An attack keeps its targets in the set `to`. */ \
    X(ATTACK, FILTER, FILTER) \
    X(FOLLOW, FILTER, FILTER) \
    X(FLEE, FILTER, FILTER) \
    X(PATROL, FILTER, OTHER)   /* a spot; `to` is the second spot */ \
    X(STOP, FILTER, NOTHING) \
    X(PUT, FILTER, OTHER)      /* a craft item, as for the next */ \
    X(TAKE, FILTER, OTHER) \
    X(CUSTOMER, OTHER, OTHER)  /* a class and a craft item */ \
    X(CAMERA, OTHER, NOTHING)  /* a spot */ \
    X(SOUND, OTHER, NOTHING)   /* a string, as for the next */ \
    X(EMIT, OTHER, NOTHING)
// clang-format on

typedef enum Operation {
#define X(name, a, b) OP_##name,
    OPERATIONS(X)
#undef X
        OPERATION_COUNT
} Operation;

typedef struct Instruction {
    uint8_t operation;
    uint8_t announces; // `to` is a variable that has a range, or that something listens to
    uint16_t blocks;   // how many blocks start here, for the count that detects a runaway
    uint32_t to;
    uint32_t a;
    uint32_t b;
} Instruction;

Operand qs_first_operand(Operation operation);
Operand qs_second_operand(Operation operation);

// Just after the expression's last instruction. Its code may hold that of a text's expressions.
uint32_t qs_expression_end(const Instruction *code, uint32_t expression);

typedef enum Comparison {
    IS_EQUAL,
    IS_NOT_EQUAL,
    IS_LESS,
    IS_AT_MOST,
    IS_MORE,
    IS_AT_LEAST
} Comparison;

typedef enum FilterKind {
    FILTER_NARROW, // A,B: its terms are a list that starts at `index`
    FILTER_EITHER, // A+B, likewise
    FILTER_NOT,    // the filter `index`
    FILTER_SET,    // a state, a class, a group or an asset
    FILTER_NAME,
    FILTER_SELF,
    FILTER_OTHER,
    FILTER_IT,
    FILTER_AREA,    // the area's name
    FILTER_COMPARE, // the field `index` against the amount
    FILTER_WITHIN,  // at most the amount from the filter `index`
    // These occur only as terms of FILTER_NARROW, and pick among what it has so far.
    FILTER_NEAREST, // to the filter `index`
    FILTER_FIRST,
    FILTER_RANDOM,
} FilterKind;

// `Self`, `Other` or `It`, which pick one object at most.
static inline bool is_pronoun(FilterKind kind) {
    return kind == FILTER_SELF || kind == FILTER_OTHER || kind == FILTER_IT;
}

typedef struct Filter {
    uint8_t kind;
    uint8_t comparison;
    uint8_t picks; // a list with one of the last three kinds: no object can be tested alone
    uint8_t is_situational; // somewhere it reads the cast, or picks
    uint32_t depth;         // how many bit sets it needs for working
    uint32_t index;
    uint32_t next;     // the next term of its list, or NONE
    uint32_t variable; // holds the amount; if NONE, `amount` does
    StringRef text;    // in a query, the amount if it is a text that the game doesn't spell out
    Number amount;
} Filter;

// What is run: the game's own code, or a query's.
typedef struct Program {
    const Instruction *instructions;
    const Filter *filters;
    const char *strings;
} Program;

struct qs_Query {
    Program program;
    uint32_t entry; // an address or a filter; NONE if it has an error
    bool is_filter;
};
