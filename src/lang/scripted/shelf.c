/* Offering a user's functions as losses and as classes, and keeping the records made from them. */
#include "lang/scripted/shelf.h"

#include "base/memory.h"
#include "lang/scripted/scripted_class.h"
#include "lang/scripted/scripted_loss.h"
#include "privacy/randomizers/randomizer.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

static_assert((int)MOST_SCRIPTED <= (int)MOST_OWN_CLASSES, "one limit serves every list");

/* The records of one function of one library. Each is NULL if the function cannot serve so. */
struct shelved {
    const struct library *library; /* the records retain it */
    const struct routine *routine;
    struct scripted_loss *loss;
    struct own_class *class;
    struct shelved *older;
};

static struct shelved *shelve(struct shelf *shelf, const struct routine *routine)
{
    struct shelved *made = xcalloc(1, sizeof *made);
    *made = (struct shelved){shelf->library, routine, .older = shelf->newest};
    if (can_be_loss(routine)) {
        made->loss = scripted_loss_new(shelf->library, routine);
    }
    if (can_be_class(routine)) {
        made->class = scripted_class_new(shelf->library, routine);
    }
    shelf->newest = made;
    return made;
}

/* Serves as the shelf's `find`. The threads of a sweep may call it at once. */
static struct referent find(struct referent_finder *finder, const char *name)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct shelf *shelf = (struct shelf *)finder;
    const struct routine *routine = library_find(shelf->library, name_of(name));
    pthread_mutex_lock(&lock);
    struct shelved *found = shelf->newest;
    while (found && (found->library != shelf->library || found->routine != routine)) {
        found = found->older;
    }
    if (!found) {
        found = shelve(shelf, routine);
    }
    pthread_mutex_unlock(&lock);
    struct referent referent = {0};
    if (found->loss) {
        referent.loss = &found->loss->loss;
        referent.script = found->loss->loss.script;
    }
    if (found->class) {
        referent.class = &found->class->type;
        referent.script = found->class->rule->script;
    }
    return referent;
}

/* Puts into `names` those of the newest routines of `library` that `suit`, at most MOST_SCRIPTED,
 * and returns how many they are. */
static size_t gather(const struct library *library, bool (*suit)(const struct routine *routine),
                     const char **names)
{
    size_t count = 0;
    for (size_t i = library ? library->count : 0; count < MOST_SCRIPTED && i-- > 0;) {
        if (suit(library->routines[i])) {
            names[count++] = library->routines[i]->name.text;
        }
    }
    return count;
}

void shelf_update(struct shelf *shelf, struct library *library)
{
    library_retain(library);
    library_release(shelf->library);
    shelf->library = library;
    shelf->finder.find = find;
    struct referent_finder *finder = library ? &shelf->finder : NULL;
    const char *names[MOST_SCRIPTED];
    margin_losses_offer(finder, names, gather(library, can_be_loss, names));
    classes_offer(finder, names, gather(library, can_be_class, names));
}

void shelf_adopt(struct shelf *shelf, struct shelf *other)
{
    while (other->newest) {
        struct shelved *moved = other->newest;
        other->newest = moved->older;
        moved->older = shelf->newest;
        shelf->newest = moved;
    }
}

void shelf_free(struct shelf *shelf)
{
    shelf_update(shelf, NULL);
    while (shelf->newest) {
        struct shelved *dropped = shelf->newest;
        shelf->newest = dropped->older;
        scripted_loss_free(dropped->loss);
        scripted_class_free(dropped->class);
        free(dropped);
    }
}
