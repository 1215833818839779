/* Why something failed, carried up to the layer that can tell the user.
 *
 * A function that can fail takes a `struct error *` last, and returns false or NULL once it has
 * filled it in. A message starts in lower case, quotes the bad value, says what would settle it,
 * and has no final full stop. */
#ifndef NLDP_BASE_ERROR_H
#define NLDP_BASE_ERROR_H

#include <stdbool.h>

/* These make the compiler check a call's arguments against its format, and refuse a call whose
 * result is ignored. */
#define PRINTF_LIKE(format_index, first_index)                                                     \
    __attribute__((format(printf, format_index, first_index)))
#define MUST_CHECK __attribute__((warn_unused_result))

/* What went wrong, for callers that treat a lack of memory or a Ctrl-C apart from other
 * failures. */
enum error_kind { ERROR_NONE, ERROR_FAILED, ERROR_NO_MEMORY, ERROR_INTERRUPTED };

/* A failure and its message. It owns no memory, so it can be copied and needs no freeing. */
struct error {
    enum error_kind kind;
    char option[32]; /* the option to blame, or empty; the caret goes under it */
    char message[1024];

    /* Empty, unless the failure was inside a function that the user wrote. Then the first line is
     * the place, such as "lab.nldp:2:12", and the others show that source and the calls that led
     * there. */
    char trace[1024];
};

/* Replaces what `err` held by a message formatted as by printf. Returns false, so that a failing
 * function can end with `return error_set(err, …)`. A message that is too long ends in "...". */
bool error_set(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets the message as error_set does, and records that `option` is at fault. Returns false. */
bool error_blame(struct error *err, const char *option, const char *format, ...) PRINTF_LIKE(3, 4);

/* Adds formatted text before the message that `err` holds. Returns false. */
bool error_prefix(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds formatted text after the message that `err` holds. Returns false. */
bool error_append(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
