/* A set of variables, as a sorted array. */
#include "lang/value/variables.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

struct name name_of(const char *text)
{
    uint64_t key = 0;
    for (size_t i = 0; i < sizeof key && text[i]; i++) {
        key |= (uint64_t)(unsigned char)text[i] << 8 * i;
    }
    return (struct name){text, key};
}

/* The index at which the variable `name` is, or would be inserted, found by binary search. */
static size_t position(const struct variables *variables, const char *name)
{
    size_t low = 0;
    size_t high = variables->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(variables->items[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

struct variable *variables_find(const struct variables *variables, const char *name)
{
    const size_t i = position(variables, name);
    const bool found = i < variables->count && strcmp(variables->items[i].name, name) == 0;
    return found ? &variables->items[i] : NULL;
}

struct variable *variables_put(struct variables *variables, const char *name, struct value *value)
{
    struct variable *variable = variables_find(variables, name);
    if (!variable) {
        const size_t i = position(variables, name);
        variables->items = xrealloc(variables->items, variables->count + 1, sizeof *variable);
        variable = &variables->items[i];
        memmove(variable + 1, variable, (variables->count - i) * sizeof *variable);
        variables->count++;
        *variable = (struct variable){.name = xstrdup(name), .key = name_of(name).key};
    }
    value_release(variable->value);
    variable->value = value;
    variable->stamp = ++variables->clock;
    return variable;
}

void variables_put_unnamed(struct variables *variables, const char *command, struct value *value)
{
    value_release(variables->unnamed.value);
    free(variables->unnamed.name);
    variables->unnamed =
        (struct variable){xstrdup(command), .value = value, .stamp = ++variables->clock};
}

void variables_remove(struct variables *variables, const char *name)
{
    struct variable *variable = variables_find(variables, name);
    if (variable) {
        variables->count--;
        const size_t after = variables->count - (size_t)(variable - variables->items);
        free(variable->name);
        value_release(variable->value);
        memmove(variable, variable + 1, after * sizeof *variable);
    }
}

void variables_free(struct variables *variables)
{
    for (size_t i = 0; i < variables->count; i++) {
        free(variables->items[i].name);
        value_release(variables->items[i].value);
    }
    value_release(variables->unnamed.value);
    free(variables->unnamed.name);
    free(variables->items);
    *variables = (struct variables){0};
}

const struct variable *variables_set_after(const struct variables *variables, uint64_t stamp)
{
    const struct variable *oldest = NULL;
    for (size_t i = 0; i < variables->count; i++) {
        const struct variable *variable = &variables->items[i];
        if (variable->stamp > stamp && (!oldest || variable->stamp < oldest->stamp)) {
            oldest = variable;
        }
    }
    return oldest;
}

struct variable *variables_newest(const struct variables *variables, unsigned kinds)
{
    struct variable *newest = NULL;
    for (size_t i = 0; i < variables->count; i++) {
        struct variable *variable = &variables->items[i];
        if ((variable->value->kind & kinds) && (!newest || variable->stamp > newest->stamp)) {
            newest = variable;
        }
    }
    return newest;
}
