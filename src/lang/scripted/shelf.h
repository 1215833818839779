/* The shelf offers a user's plain functions as choices of loss= and of class=. Most functions never
 * serve as either, so a type record is made only when an option names the function. */
#ifndef NLDP_LANG_SCRIPTED_SHELF_H
#define NLDP_LANG_SCRIPTED_SHELF_H

#include "base/options.h"
#include "lang/machine/library.h"

struct shelved;

/* The functions of a session, and the records made from them. It starts as {0}. */
struct shelf {
    struct referent_finder finder;
    struct library *library;
    struct shelved *newest;
};

/* Makes loss= and class= offer the functions of `library`, which the shelf retains. Call it only
 * when no other thread runs. */
void shelf_update(struct shelf *shelf, struct library *library);

/* Moves the records of `other` to `shelf`, so that runs which use them can outlive `other`. */
void shelf_adopt(struct shelf *shelf, struct shelf *other);

/* Takes the shelf's functions off the lists of choices, and frees its records. */
void shelf_free(struct shelf *shelf);

#endif
