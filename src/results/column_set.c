/* Choices of columns. */
#include "results/column_set.h"

struct column_names column_names_given(const struct settings *settings,
                                       const struct option_spec *option)
{
    const struct setting *setting = settings_find(settings, option->name);
    if (!setting) {
        return (struct column_names){0};
    }
    return (struct column_names){(const char *const *)setting->words, setting->count};
}

bool column_set_holds(const struct column_set *set, const struct column *column)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->at[i] == column) {
            return true;
        }
    }
    return false;
}

void column_set_include(struct column_set *set, const struct column *column)
{
    if (column && set->count < COLUMN_SET_MOST && !column_set_holds(set, column)) {
        set->at[set->count++] = column;
    }
}

bool column_set_need(struct column_set *set, const struct table *table, struct column_names names,
                     struct error *err)
{
    for (size_t i = 0; i < names.count; i++) {
        const struct column *column = table_need(table, names.names[i], err);
        if (!column) {
            return false;
        }
        column_set_include(set, column);
    }
    return true;
}
