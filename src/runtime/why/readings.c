// What expressions and filters depend on.
#include "runtime/why/inquiry.h"

#include "runtime/world/filter.h"

static uint32_t readings_of_filter(const Image *image, uint32_t index) {
    const Filter *filter = &image->filters[index];
    uint32_t readings = 0;
    switch ((FilterKind)filter->kind) {
    case FILTER_NARROW:
    case FILTER_EITHER:
        for (uint32_t term = filter->index; term != NONE; term = image->filters[term].next) {
            readings |= readings_of_filter(image, term);
        }
        return readings;
    case FILTER_NOT:
        return readings_of_filter(image, filter->index);
    case FILTER_WITHIN:
    case FILTER_NEAREST:
        return READS_POSITIONS | readings_of_filter(image, filter->index);
    case FILTER_AREA:
        return READS_POSITIONS;
    case FILTER_COMPARE:
        return filter->index <= FIELD_Y ? READS_POSITIONS : 0;
    case FILTER_OTHER:
        return READS_CAST | READS_OTHER;
    case FILTER_SELF:
    case FILTER_IT:
        return READS_CAST;
    case FILTER_RANDOM:
        return READS_CHANCE;
    case FILTER_SET:
    case FILTER_NAME:
    case FILTER_FIRST:
        break;
    }
    return 0;
}

static uint32_t readings_of_operand(const Image *image, Operand operand, uint32_t index) {
    if (operand == OPERAND_FILTER && index != NONE) {
        return readings_of_filter(image, index);
    }
    return operand == OPERAND_FIELD && index <= FIELD_Y ? READS_POSITIONS : 0;
}

uint32_t qs_readings_at(const Image *image, uint32_t address) {
    const Instruction *at = &image->instructions[address];
    Operation operation = (Operation)at->operation;
    return READS_ANYTHING | readings_of_operand(image, qs_first_operand(operation), at->a) |
           readings_of_operand(image, qs_second_operand(operation), at->b) |
           (qs_deeds_of(operation) & DOES_ROLL ? READS_CHANCE : 0) |
           (qs_deeds_of(operation) & DOES_MEASURE ? READS_POSITIONS : 0);
}

uint32_t qs_readings_of(const Image *image, uint32_t expression) {
    uint32_t readings = READS_ANYTHING;
    uint32_t end = qs_expression_end(image->instructions, expression);
    for (uint32_t address = expression; address < end; address++) {
        readings |= qs_readings_at(image, address);
    }
    return readings;
}

static bool is_lasting(const Image *image, const Filter *filter) {
    return filter->kind == FILTER_NAME ||
           (filter->kind == FILTER_SET && filter->index != SET_ALIVE && filter->index != SET_DEAD &&
            image->sets[filter->index].kind != NAME_CRAFT_ITEM);
}

// Whether the filter could come to give that answer for the object.
static bool could_give(qs_Play *play, uint32_t index, qs_ObjectId id, bool answer) {
    const Filter *filters = play->image->filters;
    const Filter *filter = &filters[index];
    if (filter->kind == FILTER_NOT) {
        return could_give(play, filter->index, id, !answer);
    }
    if (filter->kind == FILTER_NARROW || filter->kind == FILTER_EITHER) {
        bool one_is_enough = (filter->kind == FILTER_EITHER) == answer;
        for (uint32_t term = filter->index; term != NONE; term = filters[term].next) {
            if (could_give(play, term, id, answer) == one_is_enough) {
                return one_is_enough;
            }
        }
        return !one_is_enough;
    }
    return !is_lasting(play->image, filter) ||
           qs_filter_matches(&(Search){play, &play->program, &(Cast){0}}, index, id) == answer;
}

bool qs_could_come_to_match(qs_Play *play, uint32_t filter, qs_ObjectId id) {
    return filter == NONE || could_give(play, filter, id, true);
}
