/* A value as the machine holds it, where a single number needs no memory of its own. */
#ifndef NLDP_LANG_MACHINE_OPERAND_H
#define NLDP_LANG_MACHINE_OPERAND_H

#include "lang/value/value.h"

/* What an operand holds. OPERAND_NONE is a local that is not set, or the result of a failure.
 * OPERAND_TRUTH is a number that came from a comparison. */
enum operand_kind { OPERAND_NONE, OPERAND_NUMBER, OPERAND_TRUTH, OPERAND_VALUE };

/* One place on a machine's stack. */
struct operand {
    enum operand_kind kind;

    /* 1 if it was computed from the columns of a scope. A bool would leave a gap in the struct. */
    unsigned of_rows;
    union {
        double number;
        struct value *value; /* a reference to anything but a single number */
    };
};

/* Whether `operand` is a single number, which may be a truth value. */
static inline bool operand_is_number(struct operand operand)
{
    return operand.kind == OPERAND_NUMBER || operand.kind == OPERAND_TRUTH;
}

/* The operand for a single `number`. */
static inline struct operand operand_number(double number)
{
    return (struct operand){OPERAND_NUMBER, .number = number};
}

/* The operand for yes or no. */
static inline struct operand operand_truth(bool truth)
{
    return (struct operand){OPERAND_TRUTH, .number = truth};
}

/* The operand for `value`. The caller keeps its reference to the value, and releases the
 * operand. */
static inline struct operand operand_of(struct value *value)
{
    if (value->kind == VALUE_NUMBERS && value->count == 1) {
        return (struct operand){value->role == ROLE_TRUTHS ? OPERAND_TRUTH : OPERAND_NUMBER,
                                .number = value->numbers[0]};
    }
    value->references++;
    return (struct operand){OPERAND_VALUE, .value = value};
}

/* The operand for `value`, which takes over the caller's reference. NULL gives OPERAND_NONE. */
static inline struct operand operand_take(struct value *value)
{
    if (!value) {
        return (struct operand){OPERAND_NONE, .value = NULL};
    }
    if (value->kind != VALUE_NUMBERS || value->count != 1) {
        return (struct operand){OPERAND_VALUE, .value = value};
    }
    const struct operand operand = operand_of(value);
    value_release(value);
    return operand;
}

/* Takes another reference to the value in `operand`, if it has one, and returns the operand. */
static inline struct operand operand_retain(struct operand operand)
{
    if (operand.kind == OPERAND_VALUE) {
        operand.value->references++;
    }
    return operand;
}

/* Gives up a reference to the value in `operand`, if it has one. */
static inline void operand_release(struct operand operand)
{
    if (operand.kind == OPERAND_VALUE) {
        value_release(operand.value);
    }
}

/* Returns `operand` as a value, which the caller releases. */
static inline struct value *operand_value(struct operand operand)
{
    if (operand.kind == OPERAND_VALUE) {
        return value_retain(operand.value);
    }
    struct value *value = value_number(operand.number);
    value->role = operand.kind == OPERAND_TRUTH ? ROLE_TRUTHS : ROLE_PLAIN;
    return value;
}

/* Returns `operand` as a borrowed value, without allocating. A single number is wrapped in `room`,
 * so nobody may keep a reference to the result longer than `room` and `operand` last. */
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
