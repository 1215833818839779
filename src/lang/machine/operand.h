/* A value as the machine holds it, where a single number needs no memory of its own. */
#ifndef NLDP_LANG_MACHINE_OPERAND_H
#define NLDP_LANG_MACHINE_OPERAND_H

#include "lang/value/value.h"

enum operand_kind { OPERAND_NONE, OPERAND_NUMBER, OPERAND_TRUTH, OPERAND_VALUE };

struct operand {
    enum operand_kind kind;
    unsigned
        of_rows; /* 1 if it was computed from the columns of a scope; a bool would leave a gap */
    union {
        double number;
        struct value *value; /* a reference to anything but a single number */
    };
};

static inline bool operand_is_number(struct operand operand)
{
    return operand.kind == OPERAND_NUMBER || operand.kind == OPERAND_TRUTH;
}

static inline struct operand operand_number(double number)
{
    return (struct operand){OPERAND_NUMBER, .number = number};
}

static inline struct operand operand_truth(bool truth)
{
    return (struct operand){OPERAND_TRUTH, .number = truth};
}

/* With a reference of its own, where it needs one. */
static inline struct operand operand_of(struct value *value)
{
    if (value->kind == VALUE_NUMBERS && value->count == 1) {
        return (struct operand){value->role == ROLE_TRUTHS ? OPERAND_TRUTH : OPERAND_NUMBER,
                                .number = value->numbers[0]};
    }
    value->references++;
    return (struct operand){OPERAND_VALUE, .value = value};
}

/* It takes over the reference. NULL makes OPERAND_NONE. */
static inline struct operand operand_take(struct value *value)
{
    if (!value || value->kind != VALUE_NUMBERS || value->count != 1) {
        return (struct operand){value ? OPERAND_VALUE : OPERAND_NONE, .value = value};
    }
    const struct operand operand = operand_of(value);
    value_release(value);
    return operand;
}

static inline struct operand operand_retain(struct operand operand)
{
    if (operand.kind == OPERAND_VALUE) {
        operand.value->references++;
    }
    return operand;
}

static inline void operand_release(struct operand operand)
{
    if (operand.kind == OPERAND_VALUE) {
        value_release(operand.value);
    }
}

/* A new reference. */
static inline struct value *operand_value(struct operand operand)
{
    if (operand.kind == OPERAND_VALUE) {
        return value_retain(operand.value);
    }
    struct value *value = value_number(operand.number);
    value->role = operand.kind == OPERAND_TRUTH ? ROLE_TRUTHS : ROLE_PLAIN;
    return value;
}

/* The value, borrowed. A number is wrapped in `room`, and no reference to that may be kept. */
static inline struct value *operand_view(struct operand *operand, struct value *room)
{
    static const struct value number = {1, VALUE_NUMBERS, .storage = STORAGE_LENT, .count = 1};
    if (operand->kind == OPERAND_VALUE) {
        return operand->value;
    }
    *room = number;
    room->role = operand->kind == OPERAND_TRUTH ? ROLE_TRUTHS : ROLE_PLAIN;
    room->numbers = &operand->number;
    return room;
}

#endif
